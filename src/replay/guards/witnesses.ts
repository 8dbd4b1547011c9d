// What is put into a command's Python and Node, to watch the tests from inside their process.

import type { NamedFile } from '../../base/disk/files.ts';
import { globSource, isAskedFor } from '../../base/disk/globs.ts';
import { runnerFiles, runnerText } from '../../base/runners.ts';
import { REPORT_COPY, SIGNS } from '../../judge/tampering.ts';
import type { Ownership } from '../../languages/call-adapter.ts';
import { jobFile, PYTHON_GUARDS } from '../../languages/python/calls.ts';
import { SITE_FOLDER } from '../../languages/python/set-up.ts';
import type { Case, SubmissionRules } from '../../spec/types.ts';
import { isRequired } from './left-out.ts';

// Node finds a package from any folder below, where it would find a path from only one.
const NODE_GUARD = 'node_modules/nim-guard';

/** `files` are name → text. `own` are the student's. */
export function witnessesFor(testCase: Case, report: string, own: readonly NamedFile[], rules: SubmissionRules) {
  const job = { report: globSource(report.replace(/^\.\//, '')), signs: SIGNS, copy: REPORT_COPY };
  const names = (ending: RegExp) => own.map(({ name }) => name).filter((name) => ending.test(name));
  const scripts = names(/^(?!.*node_modules\/).*\.[cm]?[jt]sx?$/);
  const hasPython = names(/\.py$/).length > 0;
  const hasNode = scripts.length > 0 && testCase.files.some(({ name }) => /\.[cm]?[jt]sx?$/.test(name));
  const files: Record<string, string> = {
    [SIGNS]: '',
    ...(hasPython && {
      ...runnerFiles([...PYTHON_GUARDS, 'nim_command.py', 'nim_junit.py', 'nim_witness.py'], SITE_FOLDER),
      ...jobFile(SITE_FOLDER, { ...job, ...ownershipOf(testCase, own, rules) }),
    }),
    ...(hasNode && {
      [`${NODE_GUARD}/index.js`]: runnerText('nim-guard.cjs'),
      [`${NODE_GUARD}/package.json`]: '{}',
      [`${NODE_GUARD}/job.json`]: JSON.stringify({ ...job, own: scripts }),
    }),
  };
  const NODE_OPTIONS = `--require=nim-guard ${testCase.env.NODE_OPTIONS ?? ''}`.trim();
  return { files, env: { ...testCase.env, ...(hasNode && { NODE_OPTIONS }) }, hasPython };
}

export function ownershipOf({ files }: Case, own: readonly NamedFile[], rules: SubmissionRules): Ownership {
  const modules = own.map(({ name }) => name).filter((name) => name.endsWith('.py'));
  return {
    given: files.map(({ name }) => name).filter((name) => name.endsWith('.py')),
    required: modules.filter((name) => isRequired(name, rules)),
    handedIn: rules.files,
    asked: modules.filter((name) => isAskedFor(name, rules.files)),
  };
}
