// The zip that Gradescope builds an autograder from: two scripts, the spec, and this tool.
import { basename, posix } from 'node:path';
import { shellLine } from '../base/command.ts';
import { parseTime } from '../base/time.ts';
import { UserError } from '../base/user-error.ts';
import { commandsOf, interpretersForChecks } from '../grade/grader.ts';
import { refuseUnknownTests } from '../grade/reference/learn.ts';
import { interpreterIn } from '../languages/python/calls.ts';
import { programsIn } from '../run/command/parse.ts';
import type { Host } from '../run/host.ts';
import { judgesOf, type Spec, suiteOf } from '../spec/types.ts';
import { specFiles, withFilesAsRun } from './spec-folder.ts';
import { koffiVersion, toolFiles } from './tool-files.ts';
import { type ZipEntry, zipOf } from './zip.ts';

const EXECUTABLE = 0o100755;

// Where an Ubuntu package is not named after its program.
const PACKAGES: Record<string, string> = {
  python: 'python-is-python3',
  cc: 'build-essential',
  gcc: 'build-essential',
  'g++': 'build-essential',
  make: 'build-essential',
  java: 'default-jdk-headless',
  javac: 'default-jdk-headless',
  setpriv: 'util-linux',
};

export async function autograderZip(spec: Spec, host: Host): Promise<Buffer> {
  refuseUnknownTests(spec);
  refuseUnknownZone(spec);
  const files = specFiles(spec, await withFilesAsRun(spec, spec.cases, host));
  const [specName = ''] = files.keys();
  const [deepest = '.'] = spec.cases
    .flatMap(judgesOf)
    .map(({ folder }) => folder)
    .sort((a, b) => b.length - a.length);
  const home = posix.join('spec', deepest);
  const inFolder = (folder: string, some: typeof files) =>
    [...some].map(([name, content]): ZipEntry => [posix.join(folder, name), content]);
  return zipOf([
    ['setup.sh', setupScript(spec), EXECUTABLE],
    ['run_autograder', runScript(posix.join(home, specName)), EXECUTABLE],
    ...inFolder(home, files),
    ...inFolder('nim', toolFiles(spec)),
  ]);
}

/** Nobody can be asked on Gradescope, whose times are not on the class's clocks. */
function refuseUnknownZone({ late, label }: Spec): void {
  if (!late?.due || late.zone || parseTime(late.due)?.offsetMs !== undefined) return;
  throw new UserError(
    `${label}: The deadline ${late.due} has no time zone, so Gradescope could not tell who is late. Add one to "late", such as zone: America/New_York.`,
  );
}

function setupScript(spec: Spec): string {
  const named = [...commandsOf(spec), ...spec.cases.flatMap(judgesOf).map(({ command }) => command)]
    .flatMap(programsIn)
    .filter((name) => !name.startsWith('.') && !/^[^/].*\//.test(name));
  const programs = new Set([
    'curl',
    'perl',
    ...named.map((name) => basename(name)),
    ...interpretersForChecks(spec, named).map(({ defaultProgram }) => defaultProgram),
  ]);
  for (const name of ['node', 'npm', 'npx']) programs.delete(name);
  const koffi = shellLine([`koffi@${koffiVersion()}`]);
  return `#!/usr/bin/env bash
# Gradescope runs this once, to build the image. Add whatever else the assignment needs.
set -euo pipefail
cd "$(dirname "$0")"

missing=()
for pair in ${shellLine([...programs].map((name) => `${name}:${PACKAGES[name] ?? name}`))}; do
  command -v "\${pair%%:*}" >/dev/null || missing+=("\${pair#*:}")
done
if ((\${#missing[@]})); then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates "\${missing[@]}"
fi
${pytestSetUp(spec, named)}
# Ubuntu's own Node is too old.
prefix=\${NODE_PREFIX:-/usr/local}
export PATH=$prefix/bin:$PATH
if ! node -e 'process.exit(require("zlib").crc32 ? 0 : 1)' 2>/dev/null; then
  site=\${NODE_MIRROR:-https://nodejs.org/dist}/latest-v22.x
  line=$(curl -fsSL "$site/SHASUMS256.txt" | grep "linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/').tar.gz$")
  archive=\${line##* }
  curl -fsSLO "$site/$archive"
  sha256sum --check --quiet <<<"$line"
  tar -xzf "$archive" -C "$prefix" --strip-components=1 --no-same-owner
  rm "$archive"
fi

# Without koffi there would be no terminal. Its script and its binary must be of one version, so both are replaced.
has_koffi() { (cd nim && node -e 'require("koffi").load(null)'); }
if ! has_koffi 2>/dev/null; then
  rm -rf nim/node_modules
  npm install --prefix . --no-save --include=optional ${koffi}
  if ! has_koffi; then
    echo "koffi does not load, so programs would have no terminal. Build again on an x86-64 or arm64 image that can reach npm." >&2
    exit 1
  fi
fi
node nim/bin/nim.js --version
`;
}

function pytestSetUp({ cases }: Spec, programs: readonly string[]): string {
  if (!cases.some((each) => suiteOf(each)?.framework === 'pytest')) return '';
  const python = shellLine([interpreterIn(programs)]);
  return `
if ! ${python} -c 'import pytest' 2>/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3-pytest
  ${python} -c 'import pytest' 2>/dev/null || ${python} -m pip install pytest
fi
`;
}

function runScript(specPath: string): string {
  return `#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
export PATH=\${NODE_PREFIX:-/usr/local}/bin:$PATH

# Student code runs as another user, to whom all of this is closed.
mkdir -p results
chmod -R go-rwx source submission results
[ ! -e submission_metadata.json ] || chmod go-rwx submission_metadata.json
exec node source/nim/bin/nim.js autograde ${shellLine([`source/${specPath}`])}
`;
}
