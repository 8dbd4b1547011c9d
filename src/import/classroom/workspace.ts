// A workflow's commands run one after another in one folder, with the network. Each case has a fresh folder and none.
// So installing is left to the teacher, and a case first does again what earlier commands did that it builds on.

import { existsSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { shellLine } from '../../base/command.ts';
import { quote } from '../../base/text/visible.ts';
import { isSource } from '../../languages/uses.ts';
import type { Context } from '../conversion.ts';
import { pathsIn, type Repository } from './repository.ts';

export interface Job {
  setup: string;
  run: string;
  input: string;
  /** It is no test, but a step that all later tests come after. */
  isPreparation?: boolean;
  /** A workflow's own steps are run by bash, and a test's commands by sh. */
  needsBash?: boolean;
  /** What follows goes on though the preparation, or the setup, fails. */
  mayFail?: boolean;
  /** Why it cannot run here. */
  obstacle?: string | undefined;
}

/** Finds these programs where a command begins. */
const starting = (programs: string, flags = '') =>
  new RegExp(
    String.raw`(?<=(?:^|[;&|(\n]|\b(?:then|do|else) )[ \t]{0,20}(?:\w+=\S{0,200} )?)(?:${programs})(?![\w.-])`,
    flags,
  );
const REST = String.raw`(?:\\\n|[^;&|\n]|(?<=>)&)*(?<! )`;
const SUDO = '(?:sudo (?:-\\w+ )*)?';
const INSTALL = starting(
  `${SUDO}(?:(?:pip[\\d.]*|python[\\d.]* -m pip|uv pip|conda|gem|apt(?:-get)?)(?: -\\S+)* (?:install|update|upgrade)|npm (?:i|install) (?:-g|--global))${REST}|python[\\d.]* -m venv ${REST}|(?:source|\\.) \\S*/activate`,
  'g',
);
const BUILD = starting(
  String.raw`gcc|g\+\+|cc|c\+\+|clang(?:\+\+)?|javac|kotlinc|scalac|rustc|ghc|gfortran|nasm|ld|mcs|tsc|make|cmake|jar|go build|cargo build|npm run build|mvn [\w -]*(?:compile|package)|cp|mv|mkdir|touch|unzip|tar|chmod`,
);
const READER = starting('cat|diff|cmp|grep|head|tail|wc|sort|test|ls|\\[');
const OBSTACLES: [RegExp, string][] = [
  [/\$\{\{|\$\{?GITHUB_/, 'uses values that only GitHub has'],
  [
    starting(
      String.raw`${SUDO}(?:wget|curl)(?![^;&|\n]*(?:localhost|127\.0\.0\.1))|git (?:clone|fetch|pull|submodule)|npx playwright`,
    ),
    'needs the network, which the sandbox lacks. Put what it fetches into "files"',
  ],
  [starting('git'), "reads the repository's history, which is no part of a submission"],
  [
    starting(String.raw`(?:\./)?gradlew?|dotnet|sbt|yarn|pnpm|bundle|composer|poetry|pipenv`),
    'uses a tool that fetches packages, and the sandbox has no network. Give it a command that works offline',
  ],
  [starting('sudo|docker(?:-compose)?'), 'needs rights that the sandbox does not give'],
  [/(?<![^\s"'=])\/(?:home|Users)\/\w/, "uses a folder of the old grader's machine"],
];

/**
 * Tools that work offline from a folder of packages. The teacher packs that beside the repository, since it is past the
 * limits on a solution, and has links, which a copy would lose.
 */
const STORES = [
  {
    tool: starting('npm|npx'),
    isNeeded: ({ textOf }: Repository) => /"(?:devD|d)ependencies"\s*:\s*\{\s*"/.test(textOf('package.json')),
    folder: 'node_modules',
    fill: 'npm install',
    rewrite: (command: string) => command.replace(starting(`npm (?:install|ci|i)(?![\\w-])${REST}`, 'g'), 'true'),
    env: { npm_config_offline: 'true', npm_config_update_notifier: 'false' },
  },
  {
    tool: starting(String.raw`mvn|\./mvnw`),
    isNeeded: () => true,
    folder: '.m2',
    fill: 'mvn -Dmaven.repo.local=.m2 clean package',
    rewrite: (command: string) =>
      command.replace(starting(String.raw`mvn|\./mvnw`, 'g'), 'mvn -o -Dmaven.repo.local=.m2'),
    env: {},
  },
];
const PACKAGES = 'packages.tar';

export function offline<Step extends Job>(steps: readonly Step[], repository: Repository, { note }: Context) {
  const stores = STORES.filter(({ tool }) => steps.some(({ setup, run }) => tool.test(`${setup}\n${run}`)));
  const needed = stores.filter(({ isNeeded }) => isNeeded(repository));
  const archive = `../${basename(repository.root)}-${PACKAGES}`;
  const isPacked = needed.length > 0 && existsSync(join(repository.root, archive));
  const scriptOf = (command: string) => {
    const name = /^(?:(?:ba)?sh +)?(\S+)$/.exec(command)?.[1] ?? '';
    return /\.sh$/.test(name) || !/\.\w+$/.test(name) ? repository.textOf(posix.normalize(name)) : '';
  };
  const withoutInstalls = (command: string, isSetup: boolean) => {
    const script = scriptOf(command.trim());
    const isInstaller = isSetup && script.search(INSTALL) >= 0 && !BUILD.test(script);
    const dropped = isInstaller ? [command.trim()] : (command.match(INSTALL) ?? []);
    for (const each of dropped)
      note(`${quote(each)} is not run, since the sandbox has no network. Install the same where you grade.`);
    const rest = isInstaller ? '' : command.replaceAll('\r\n', '\n').replace(INSTALL, 'true');
    return stores
      .reduce((text, { rewrite }) => rewrite(text), rest)
      .replace(/^\s*(?:(?:true|if \[[^\]]*\]; then true; fi)[ \t]*(?:&&|;|\n|$)\s*)+/, '')
      .trim();
  };
  const jobs = steps.map((step) => {
    const [setup, run] = [withoutInstalls(step.setup, true), withoutInstalls(step.run, step.isPreparation === true)];
    const all = [setup, run, scriptOf(setup), scriptOf(run)].join('\n');
    const store = needed.find(({ tool }) => !isPacked && tool.test(all));
    const obstacle =
      OBSTACLES.find(([sign]) => sign.test(all))?.[1] ??
      (store &&
        `needs packages, and the sandbox has no network. In the repository, run \`${store.fill} && tar cf ${shellLine([archive])} ${store.folder} && rm -r ${store.folder}\`, and import it again`);
    return { ...step, setup, run, obstacle };
  });
  const unpacking: Job = { setup: '', run: `tar xf ${PACKAGES}`, input: '', isPreparation: true };
  const commands = steps.flatMap(({ setup, run }) => [setup, run, scriptOf(setup.trim())]);
  const installsItself = commands.some((each) => /pip[\d.]* install (?:-e )?\.(?!\S)/.test(each));
  const env = Object.assign(installsItself ? { PYTHONPATH: '.:src' } : {}, ...stores.map(({ env }) => env));
  return {
    jobs: isPacked ? [unpacking, ...jobs] : jobs,
    needs: { files: isPacked ? [[PACKAGES, archive]] : [], env: Object.keys(env).length > 0 ? env : undefined },
  };
}

/** For each job, the lines of shell that must come before its command. Or one `build`, if that is the same for all. */
export function standingAlone(jobs: readonly Job[], repository: Repository): { build?: string; before: string[][] } {
  const steps = jobs.map((job, index) => {
    const earlier = jobs.slice(0, index).filter(({ obstacle }) => !obstacle);
    const commands = new Map<string, boolean>();
    const add = (command: string, mustPass: boolean) =>
      command && commands.set(command, mustPass || commands.get(command) === true);
    const buildsItself = BUILD.test(job.setup) || BUILD.test(job.run);
    const isMade = (name: string) =>
      repository.names.includes(name) ||
      isSource(name) ||
      job.run.includes(`> ${name}`) ||
      job.run.includes(`>${name}`);
    const readsLeft =
      job.setup === '' && READER.exec(job.run)?.index === 0 && pathsIn(job.run).some((name) => !isMade(name));
    for (const each of earlier) {
      const lines = each.run.includes('\n') ? `set -e\n${each.run}` : each.run;
      if (each.isPreparation) add(each.needsBash ? shellLine(['bash', '-ec', each.run]) : lines, !each.mayFail);
      else {
        if (each.setup === job.setup || !(buildsItself && isSameBuild(each.setup, job))) add(each.setup, false);
        if (readsLeft && READER.exec(each.run)?.index !== 0)
          add(each.input ? `printf %s ${shellLine([each.input])} | (${each.run})` : each.run, false);
        else if (!buildsItself) add(buildingPart(each.run), false);
      }
    }
    commands.delete(job.setup);
    add(job.setup, !job.mayFail);
    return [...commands];
  });
  const ofTests = steps.filter((_, index) => !jobs[index]?.isPreparation && !jobs[index]?.obstacle);
  const [first = []] = ofTests;
  // A build keeps no links.
  const isShared =
    ofTests.every((each) => JSON.stringify(each) === JSON.stringify(first)) &&
    first.every(([command, mustPass]) => mustPass && !/\b(?:tar|ln) /.test(command));
  if (isShared && first.length > 0) {
    const commands = first.map(([command]) => (first.length > 1 ? enclosed(command) : command));
    return { build: commands.join(' && '), before: [] };
  }
  return {
    before: steps.map((each) =>
      each.map(([command, mustPass]) => `${enclosed(command)} </dev/null >&2${mustPass ? ' || exit' : ''}`),
    ),
  };
}

/** A job that runs a compiler itself has no need of another test's run of it, which might leave a stale program. */
function isSameBuild(setup: string, { setup: own, run }: Job): boolean {
  const outputOf = (command: string) =>
    /^(?:gcc|g\+\+|cc|c\+\+|clang\S*) (?!.*-c\b)[^;&|\n]*$/.test(command)
      ? (/-o *(\S+)/.exec(command)?.[1] ?? 'a.out')
      : undefined;
  const output = outputOf(setup);
  return output !== undefined && (outputOf(own) === output || !`${own} ${run}`.includes(output));
}

/** Up to its last build, less the run of what was built. */
function buildingPart(command: string): string {
  const parts = command.split('&&');
  return parts
    .slice(0, parts.findLastIndex((part) => BUILD.test(part)) + 1)
    .join('&&')
    .trim();
}

function enclosed(command: string): string {
  return /[#\n]/.test(command) ? `(\n${command}\n)` : `( ${command} )`;
}
