import { configDefaults, defineConfig } from 'vitest/config';

const SLOW = '**/*.slow.test.js';

export default defineConfig({
  test: {
    // The tests run real programs, so a busy machine must not fail them by being slow.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    maxConcurrency: 6,
    // Loading the source anew for each file would cost more than most files' tests. So no test may leave global state.
    isolate: false,
    // The build is plain JavaScript already, and the source is translated only when it has changed.
    server: { deps: { external: [/\/dist\//] } },
    experimental: { fsModuleCache: true },
    globalSetup: 'test/support/machine.js',
    setupFiles: 'test/support/each-file.js',
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: ['test/**/*.test.js', 'examples/**/*.test.js'],
          exclude: [...configDefaults.exclude, SLOW],
        },
      },
      { extends: true, test: { name: 'slow', include: [`test/${SLOW}`], testTimeout: 1_800_000 } },
    ],
  },
});
