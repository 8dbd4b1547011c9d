import { expect } from 'vitest';
import { folder, read } from './nim.js';
import { warmNim } from './warm.js';

export const block = (text, info = 'console') => `\`\`\`${info}\n${text}\n\`\`\`\n`;

export async function tested(page, { files = {}, flags = [] } = {}) {
  const cwd = folder({ 'page.md': page, ...files });
  const { stdout, stderr } = await warmNim(['test', 'page.md', '--format', 'json', ...flags], { cwd });
  expect(stdout, stderr).not.toBe('');
  return { ...JSON.parse(stdout).results[0].cases[0], page: read(cwd, 'page.md'), stderr };
}
