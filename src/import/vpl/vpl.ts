// Moodle VPL's `vpl_evaluate.cases`, as the plugin's own evaluator (vpl_evaluate.cpp) reads it.
//
//   Case = NAME             starts a case
//   Input = TEXT            goes on until Output, Grade reduction or Case, or until the mark that `Input end` has set
//   Output = TEXT           likewise; one of several is enough. It is "exact", /a regex/, numbers, or else words
//   Grade reduction = N[%]  what failing costs; by default, an equal share
//
// A tag's capitals, spaces and digits do not count. The activity's settings, such as its grade, are not in the file.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { shellLine } from '../../base/command.ts';
import { filesNear, isFolder, readText } from '../../base/disk/files.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { DEFAULT_LIMITS } from '../../base/limits.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { quote } from '../../base/text/visible.ts';
import { listOf } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import { sourceText } from '../../languages/uses.ts';
import { MAX_TEXT_BYTES } from '../../spec/case-files.ts';
import { anyLanguage, languageRank } from '../any-language.ts';
import { type Award, type Context, type Format, inputOf, namer, type WrittenCase, withAwards } from '../conversion.ts';
import { anywhere, rightOf } from './outputs.ts';

interface Test {
  input: string;
  outputs: string[];
  /** Those of one line, by tag. */
  values: Partial<Record<(typeof ONE_LINE)[number], string>>;
}

const ONE_LINE = [
  'case',
  'gradereduction',
  'failmessage',
  'programtorun',
  'programarguments',
  'expectedexitcode',
  'variation',
] as const;
const MOST_TRIED = 10;
const PROGRAM = 'vpl_test';

export const vpl: Format = {
  wants: 'a VPL file (vpl_evaluate.cases, or one that ends in .vpl)',

  find(path) {
    const isCases = (name: string) => /\.(?:cases|vpl)(?:\.txt)?$/i.test(name);
    if (!isFolder(path)) return isCases(path) ? path : undefined;
    const names = readdirSync(path).filter(isCases);
    if (names.length < 2) return names[0] && join(path, names[0]);
    throw new UserError(`${displayPath(path)} has ${listOf(names, 'and')}. Name the one to import.`);
  },

  read(file, context) {
    const folder = dirname(file);
    const nameFor = namer();
    const tests = parseCases(readText(file, MAX_TEXT_BYTES), context);
    const kept = tests.flatMap((test) => {
      const written = toCase(nameFor(test.values.case ?? ''), test, context);
      return written ? [{ written, reduction: test.values.gradereduction }] : [];
    });
    for (const script of ['vpl_run.sh', 'vpl_evaluate.sh', 'pre_vpl_run.sh', 'vpl_evaluate.cpp']) {
      if (existsSync(join(folder, script)) && statSync(join(folder, script)).size > 0) {
        context.leaveOut(`${script} changes how VPL builds or judges. Put what it does into "submission".`);
      }
    }
    const beside = filesNear(folder).filter(({ path }) => path !== file);
    const sources = beside.filter(({ name }) => !name.includes('/') && languageRank(name) !== undefined);
    const used = [
      ...tests.flatMap(({ input, values }) => [input, ...Object.values(values)]),
      ...sources.map(sourceText),
    ];
    const isRun = (name: string) => tests.some(({ values }) => values.programtorun?.replace(/^\.\//, '') === name);
    const data = beside.filter(
      (each) =>
        isRun(each.name) ||
        (!sources.includes(each) &&
          /\w\.\w/.test(each.name) &&
          !/\.h(?:pp)?$/.test(each.name) &&
          used.some((text) => text.includes(each.name))),
    );
    const isNamed = ({ name }: { name: string }) => Number(/^(?:sol|ref)/i.test(name));
    const candidates = sources.toSorted(
      (a, b) => isNamed(b) - isNamed(a) || (languageRank(a.name) ?? 0) - (languageRank(b.name) ?? 0),
    );
    context.note(
      'The file does not say which files the activity adds to a submission, nor its limits. Set "files" and "limits" if it has any.',
    );
    const building = { program: PROGRAM, memoryBytes: DEFAULT_LIMITS.memoryBytes, flags: { java: '-ea' } };
    const awards = awardsOf(kept, context);
    // What no reduction takes away is earned by any program that builds.
    const builds =
      kept.length > 0 && awards.some(({ cases }) => cases.length === 0) ? [nameFor('The program builds')] : [];
    const stem = basename(file).replace(/(?:vpl_evaluate)?\.(?:cases|vpl)(?:\.txt)?$/i, '');
    return {
      name: stem || basename(folder),
      from: 'VPL',
      top: {
        // VPL runs a program on a terminal that does not echo, so stderr counts and the input does not.
        submission: { ...anyLanguage(building, context), run: `./${PROGRAM} 2>&1` },
        files:
          data.length > 0
            ? Object.fromEntries(data.map(({ name, path }) => [name, context.fromSpec(path)]))
            : undefined,
        io: 'pipe',
      },
      cases: withAwards(
        [
          ...builds.map((name) => ({ name, run: `test -x ${PROGRAM}`, exit: 0 })),
          ...kept.map(({ written }) => written),
        ],
        awards.map((award) => (award.cases.length > 0 ? award : { ...award, cases: builds })),
      ),
      candidates: [...candidates.slice(0, MOST_TRIED).map(({ path }) => path), ...(sources.length > 1 ? [folder] : [])],
    };
  },
};

function parseCases(text: string, { leaveOut, note }: Context): Test[] {
  const tests: Test[] = [];
  const marks = { input: '', output: '' };
  let test: Test = { input: '', outputs: [], values: {} };
  const lines = linesOf(text);
  for (let at = 0; at < lines.length; at++) {
    const [tag, value] = tagOf(lines[at] ?? '');
    const known = ONE_LINE.find((each) => each === tag);
    if (tag === 'case' && tests.at(-1) === test) test = { input: '', outputs: [], values: {} };
    if (tests.at(-1) !== test && /^(?:case|input|output|gradereduction)$/.test(tag ?? '')) tests.push(test);
    if (known) test.values[known] = value.trim();
    else if (tag === 'inputend' || tag === 'outputend') marks[tag === 'inputend' ? 'input' : 'output'] = value.trim();
    else if (tag === 'input' || tag === 'output') {
      const mark = marks[tag];
      const enders = ['output', 'gradereduction', 'case', ...(tag === 'output' ? ['input'] : [])];
      const block = [value];
      const isClosed = () => mark !== '' && block.at(-1)?.includes(mark);
      while (!isClosed() && at + 1 < lines.length) {
        const [next = ''] = tagOf(lines[at + 1] ?? '');
        if (mark === '' && enders.includes(next)) break;
        if (mark === '' && ONE_LINE.some((each) => each === next)) {
          note(
            `Line ${at + 2} looks like a setting, but VPL takes it as part of the ${tag} above it, and so does the spec.`,
          );
        }
        block.push(lines[++at] ?? '');
      }
      const whole = block.join('\n');
      if (tag === 'output') test.outputs.push(isClosed() ? whole.slice(0, whole.indexOf(mark)) : whole);
      else test.input += isClosed() ? whole.slice(0, whole.indexOf(mark)) : `${whole}\n`;
    } else if (tag !== undefined && !/^\s*#/.test(lines[at] ?? '')) {
      leaveOut(`Line ${at + 1}, ${quote(lines[at] ?? '')}, is no setting of VPL's own evaluator.`);
    }
  }
  return tests;
}

function tagOf(line: string): [tag: string | undefined, value: string] {
  const cut = line.indexOf('=');
  return cut < 0
    ? [undefined, line]
    : [
        line
          .slice(0, cut)
          .replace(/[^a-z]/gi, '')
          .toLowerCase(),
        line.slice(cut + 1),
      ];
}

function toCase(name: string, { input, outputs, values }: Test, context: Context): WrittenCase | undefined {
  const { programtorun: program, programarguments: line = '', expectedexitcode: status, variation } = values;
  const args = [...line.matchAll(/'([^']*)'?|"([^"]*)"?|([^ ]+)/g)].map(([, a, b, c]) => a ?? b ?? c ?? '');
  const rights = outputs.map(rightOf);
  const isMixed = new Set(rights.map(({ compare }) => compare.as)).size > 1;
  const sayable = rights.flatMap((right) => {
    if (isMixed && right.compare.as !== 'text') return right.regex ? [anywhere(right.regex)] : [];
    return right.texts.length > 0 ? [right] : [];
  });
  const texts = [...new Set(sayable.flatMap(({ texts }) => texts))];
  const written = {
    name,
    run: program ? `${shellLine([program.includes('/') ? program : `./${program}`])} 2>&1` : undefined,
    args: args.length > 0 ? args : undefined,
    input: inputOf(input),
    exit: status === undefined ? 'any' : Number.parseInt(status, 10) || 0,
    compare: sayable.length > 0 ? Object.assign({}, ...sayable.map(({ compare }) => compare)) : undefined,
    expect: texts.length > 1 ? { 'any-of': texts } : texts[0],
    // VPL shows the message in place of the input and the outputs.
    ...(values.failmessage && { hidden: true, hint: values.failmessage }),
  };
  const lacks = (reason: string, test?: WrittenCase) => void context.leaveOut(`${quote(name)} ${reason}`, test);
  if (variation) return lacks(`is only for the variation ${quote(variation)}. Give each variation a spec.`, written);
  if (outputs.length === 0 && status === undefined) return lacks('has no output, so no program passes it.', written);
  if (sayable.length < outputs.length) {
    const reason =
      'has an output that no pattern can say: an invalid regex, one that RE2 lacks, or decimals beside outputs of another kind. Write a "judge" for it.';
    if (sayable.length === 0) return lacks(reason, written);
    lacks(reason);
  }
  if (outputs.length > 0 && status !== undefined) {
    lacks('passes in VPL with either the right output or the right exit code. Here it needs both.');
  }
  return written;
}

/** VPL takes each failure's reduction from the whole grade, down to 0. One of 100% is thus needed for every point. */
function awardsOf(tests: { written: WrittenCase; reduction: string | undefined }[], context: Context): Award[] {
  const amount = (reduction = '') => Math.max(0, Number.parseFloat(reduction) || 0);
  const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
  const absolute = sum(tests.map(({ reduction }) => (reduction?.endsWith('%') ? 0 : amount(reduction))));
  const isEven = tests.every(({ reduction }) => reduction === undefined);
  const isAllTens = tests.length !== 10 && tests.every(({ reduction }) => reduction === '10');
  const likely = absolute > 0 && (absolute < 10.001 || isAllTens) ? 10 : 100;
  const total = isEven ? tests.length : likely;
  if (absolute > 0) {
    context.note(
      `The file does not give the activity's maximum grade, from which its reductions are taken. The spec takes it to be ${total}.`,
    );
  }
  const costs = tests.map(({ written: { name }, reduction }) => {
    const stated = reduction?.endsWith('%') ? (amount(reduction) * total) / 100 : amount(reduction);
    return { name, cost: reduction === undefined ? total / tests.length : stated };
  });
  const gates = costs.filter(({ cost }) => cost >= total).map(({ name }) => name);
  const others = costs.filter(({ cost }) => cost < total);
  const shared = sum(others.map(({ cost }) => cost));
  const rest = Math.abs(total - shared) < total / 1e6 ? 0 : total - shared;
  const percent = `${Number(((100 * shared) / total).toFixed(2))}%`;
  if (rest < 0) {
    context.leaveOut(
      `The reductions add up to ${percent}, and VPL stops at 0. Here the cases share the grade in that proportion, so a failure costs less.`,
    );
  }
  const scale = rest < 0 ? total / shared : 1;
  const awards = others.map(({ name, cost }) => ({ points: cost * scale, cases: [...gates, name] }));
  return rest > 0 ? [...awards, { points: rest, cases: gates }] : awards;
}
