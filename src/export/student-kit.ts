import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { writeAtomically } from '../base/disk/files.ts';
import { displayPath, isInside } from '../base/disk/paths.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { submissionRules } from '../grade/grader.ts';
import { refuseUnknownTests } from '../grade/reference/learn.ts';
import { KIT_TOOL_FOLDER } from '../lms/download/entry.ts';
import { rounded } from '../results/score.ts';
import { type Case, expectedTextsOf, inputFilesOf, type Spec, textFilesOf } from '../spec/types.ts';
import { kitCommands, kitGuide, kitScript } from './kit-texts.ts';
import { specFiles } from './spec-folder.ts';
import { toolFiles } from './tool-files.ts';

/** Writes what students need to check their own work. Gives the commands that they can run in that folder. */
export function writeStudentKit(spec: Spec, folder: string): { own: string; installed: string } {
  // It throws if the spec cannot run a student's files.
  submissionRules(spec);
  const visible = spec.cases.filter(({ hidden }) => !hidden);
  const hidden = spec.cases.filter((each) => each.hidden);
  if (visible.length === 0) {
    throw new UserError(
      `${spec.label} has no visible case, so there is nothing for students to run. Remove "hidden" from one.`,
    );
  }
  refuseLeaks(spec, visible, hidden);
  refuseUnknownTests({ ...spec, cases: visible });
  // A file from an earlier export may be of a case that has since been hidden.
  if (existsSync(folder) && attempt(() => readdirSync(folder).length) !== 0) {
    throw new UserError(`${displayPath(folder)} is not empty. Remove it, or choose another folder with --out.`);
  }

  const withheld = { cases: hidden.length, points: rounded(hidden.reduce((sum, { points }) => sum + points, 0)) };
  const files = specFiles({ ...spec, withheld: hidden.length > 0 ? withheld : undefined }, visible);
  const [specName = ''] = files.keys();
  files.set('README.txt', kitGuide(spec, specName));
  for (const [name, content] of toolFiles(spec).set('index.js', kitScript(spec, specName))) {
    files.set(`${KIT_TOOL_FOLDER}/${name}`, content);
  }
  for (const [name, content] of files) writeAtomically(join(folder, name), content, { durable: false });
  return kitCommands(spec, specName);
}

/** A folder in `files` may hold more than was meant. */
function refuseLeaks(spec: Spec, visible: Case[], hidden: Case[]): void {
  const shownAnyway = new Set(visible.flatMap(textFilesOf));
  const hiddenAnswers = hidden.flatMap(textFilesOf).filter((path) => !shownAnyway.has(path));
  const secrets = [spec.file, ...hiddenAnswers, ...(spec.solution ? [spec.solution] : [])];
  for (const { name, files } of visible) {
    const leak = files.find(({ path }) => secrets.some((secret) => isInside(secret, path)));
    if (leak) {
      throw new UserError(
        `The "files" of ${quote(name)} take in ${displayPath(leak.path)}, which students must not see. Move it, or name the files one by one.`,
      );
    }
  }
}

/** Warnings of files that hidden cases use, and that go into the kit whole because visible ones use them too. */
export function sharedWithHidden({ cases }: Spec): string[] {
  const pathsOf = (each: Case) => [
    ...each.files.map(({ path }) => path),
    ...inputFilesOf(each),
    ...expectedTextsOf(each).flatMap(({ file, keys }) => (keys ? [] : file)),
  ];
  const shown = new Set(cases.filter(({ hidden }) => !hidden).flatMap(pathsOf));
  const shared = [...new Set(cases.filter(({ hidden }) => hidden).flatMap(pathsOf))].filter((path) => shown.has(path));
  return shared.map(
    (path) =>
      `${displayPath(path)} serves a hidden case as well as a visible one, so all of it is in the kit. If it holds anything that students must not see, give the hidden case a file of its own.`,
  );
}
