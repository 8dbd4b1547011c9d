// Reads the tests of autograding.json, and a workflow's steps with the tests among them.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { shellLine } from '../../base/command.ts';
import { readText } from '../../base/disk/files.ts';
import { quote } from '../../base/text/visible.ts';
import { MAX_TEXT_BYTES } from '../../spec/case-files.ts';
import type { Context } from '../conversion.ts';
import { readSettings, scalar } from '../settings.ts';
import type { Repository } from './repository.ts';
import type { Job } from './workspace.ts';

export interface Test extends Job {
  name: string;
  /** Undefined where only the exit status counts. */
  output?: { text: string; method: string } | undefined;
  points: number;
  minutes: number;
  /** The io grader refuses an empty expected output. */
  needsOutput?: boolean;
  /** For the python grader, which shares its points among the tests in these. */
  testFiles?: string[];
}

/** The workflow's own steps come between its tests. */
type Step = Test | Job;

const jsonSchema = z.object({
  tests: z.array(
    z.object({
      name: scalar,
      setup: scalar,
      run: scalar,
      input: scalar,
      output: scalar,
      comparison: scalar,
      timeout: scalar,
      points: scalar,
    }),
  ),
});

const stepSchema = z.object({
  name: scalar,
  id: scalar,
  uses: scalar,
  run: scalar,
  if: scalar,
  'working-directory': scalar,
  'continue-on-error': scalar,
  with: z.record(z.string(), scalar).nullish(),
});
export const workflowSchema = z.object({
  jobs: z.record(
    z.string(),
    z
      .object({
        container: z.unknown().optional(),
        services: z.unknown().optional(),
        steps: z.array(stepSchema).default([]),
      })
      .nullable()
      .transform((job) => job ?? { steps: [], container: undefined, services: undefined }),
  ),
});

const GRADER = /\/autograding-(io|command|python)-grader(?:@|$)/;
const JSON_RUNNER = /\/autograding(?:@|$)/;
const HARMLESS_ACTION = /\/(?:checkout|cache|labeler|upload-artifact|setup-[\w-]+|autograding-grading-reporter)(?:@|$)/;
const BASH_ONLY = /\[\[|<<<|&>|<\(|\b(?:declare|pipefail|shopt|pushd)\b|\$\{\w+[[/^,]|\w=\(/;

export function isTest(step: Step): step is Test {
  return 'name' in step;
}

export function workflowUsing(action: RegExp, root: string): string | undefined {
  const folder = join(root, '.github', 'workflows');
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /\.ya?ml$/.test(name)) : [];
  return names
    .sort((a, b) => Number(b.startsWith('classroom.')) - Number(a.startsWith('classroom.')))
    .map((name) => join(folder, name))
    .find((file) => action.test(readText(file, MAX_TEXT_BYTES).replace(/^ *#.*/gm, '')));
}

export function fromJson(file: string): Test[] {
  return readSettings(file, jsonSchema).tests.map(
    ({ name, setup, run, input, output, comparison, timeout, points }) => ({
      name,
      setup,
      run,
      input,
      output:
        input === '' && output === ''
          ? undefined
          : { text: output, method: /^(?:exact|regex)$/.test(comparison) ? comparison : 'contains' },
      points: Math.max(0, Number(points) || 0),
      minutes: Number(timeout) > 0 ? Number(timeout) : 1,
    }),
  );
}

export function fromWorkflow(
  file: string,
  json: () => Test[],
  { names }: Repository,
  { leaveOut, note }: Context,
): Step[] {
  const jobs = Object.entries(readSettings(file, workflowSchema).jobs);
  const all = jobs.flatMap(([, { steps }]) => steps);
  const reported = all.flatMap((step) => step.with?.runners?.toLowerCase().split(/\s*,\s*/) ?? []);
  return jobs.flatMap(([jobName, { steps, container, services }]) => {
    // What follows the last test cannot change its result.
    const counted = steps.slice(
      0,
      steps.findLastIndex(({ uses }) => /\/autograding(?!-grading-reporter)/.test(uses)) + 1,
    );
    if (counted.length > 0 && (container || services)) leaveOut(`The containers of the job ${quote(jobName)}.`);
    return counted.flatMap((step): Step[] => {
      const label = quote(step.name || step.uses || step.run);
      // Actions trim each of their inputs.
      const given = (key: string) => step.with?.[key]?.trim() ?? '';
      const [, kind] = GRADER.exec(step.uses) ?? [];
      const isHarmless = HARMLESS_ACTION.test(step.uses) && given('repository') === '';
      if (!isHarmless && !/^(?:\$\{\{ *)?(?:always\(\)|success\(\)|! *cancelled\(\))?(?: *\}\})?$/.test(step.if)) {
        leaveOut(`The condition on the step ${label}, which always runs here.`);
      }
      if (JSON_RUNNER.test(step.uses)) {
        if (!/^(?:education|classroom-resources)\//.test(step.uses)) {
          leaveOut(
            `Whatever ${quote(step.uses)} does that GitHub's own action does not, such as partial or extra credit.`,
          );
        }
        return json();
      }
      if (step.run !== '') {
        const folder = step['working-directory'];
        const run = [...(folder ? [`cd ${shellLine([folder])}`] : []), step.run.trim()].join('\n');
        return [
          {
            setup: '',
            run,
            needsBash: BASH_ONLY.test(run),
            input: '',
            isPreparation: true,
            mayFail: step['continue-on-error'] === 'true',
          },
        ];
      }
      if (!kind) {
        if (!isHarmless) leaveOut(`The step ${label}, which uses the action ${quote(step.uses)}.`);
        return [];
      }
      const isReported =
        reported.length === 0 ||
        reported.length === all.filter(({ uses }) => GRADER.test(uses)).length ||
        reported.includes(step.id.toLowerCase());
      if (!isReported)
        note(`The step ${label} is not among the reporter's runners, so it earns nothing, as in Classroom.`);
      // With no file of the first kind, the python grader leaves it to pytest to find some.
      const found = [/_test\.py$/, /^(?!\.|.*\/\.)(?:.*\/)?test_[^/]*\.py$/].map((each) =>
        names.filter((name) => each.test(name)),
      );
      const testFiles = found.find((each) => each.length > 0) ?? [];
      return [
        {
          name: given('test-name') || step.name || step.id,
          setup: given('setup-command'),
          input: given('input'),
          points: isReported ? Math.max(0, Number.parseInt(given('max-score'), 10) || 0) : 0,
          minutes: Number.parseFloat(given('timeout')) > 0 ? Number.parseFloat(given('timeout')) : 10,
          run: given('command'),
          ...(kind === 'io' && {
            output: { text: given('expected-output'), method: given('comparison-method') },
            needsOutput: true,
          }),
          ...(kind === 'python' && {
            run: shellLine(['python3', '-m', 'pytest', ...testFiles]),
            testFiles,
            mayFail: true,
          }),
        },
      ];
    });
  });
}
