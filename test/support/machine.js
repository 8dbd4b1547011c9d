import { delimiter, dirname } from 'node:path';
import { execaSync } from 'execa';
import which from 'which';

/** Runs once, before all tests. It takes out what makes a program slow to start, since they start thousands. */
export function setup() {
  // Node would parse these at every start, and no test goes on the network.
  delete process.env.NODE_EXTRA_CA_CERTS;
  process.env.PATH = pathPastShim();
}

/** A version manager's shim costs several times what Python itself does, so the real one is put just before it. */
function pathPastShim() {
  const folders = process.env.PATH.split(delimiter);
  const found = which.sync('python3', { nothrow: true });
  const real = found && execaSync(found, ['-c', 'import sys; print(sys.executable)'], { reject: false }).stdout;
  if (real && real !== found) folders.splice(folders.indexOf(dirname(found)), 0, dirname(real));
  return folders.join(delimiter);
}
