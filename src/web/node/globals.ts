// The build puts these in the place of Node's globals. The page is Linux on every system, as its Python is.
export { Buffer } from 'buffer/index.js';

export const process = { platform: 'linux', env: {}, pid: 1, cwd: () => '/' };
