import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The tests run real programs, so a busy machine must not fail them by being slow.
  test: {
    include: ['test/**/*.test.js', 'examples/**/*.test.js'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    maxConcurrency: 6,
  },
});
