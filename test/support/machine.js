import { chmodSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { execaSync } from 'execa';

/** Runs once, before all tests. It takes out what makes a program slow to start, since they start thousands. */
export function setup() {
  // Node would parse these at every start, and no test goes on the network.
  delete process.env.NODE_EXTRA_CA_CERTS;
  // A version manager's shim, and what installers add to a Python's start, cost several times what Python itself does.
  // In /tmp, it would show among a sandboxed program's own files.
  const python = mkdtempSync(join(existsSync('/var/tmp') ? '/var/tmp' : tmpdir(), 'nim-test-python-'));
  chmodSync(python, 0o755);
  execaSync('python3', ['-m', 'venv', '--without-pip', python], { reject: false });
  process.env.PATH = [join(python, 'bin'), process.env.PATH].join(delimiter);
  return () => rmSync(python, { recursive: true });
}
