import { join } from 'node:path';
import { expect, test } from 'vitest';
import { partIdentities } from '../../src/spec/fingerprint.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { folder } from '../support/nim.js';

const load = (spec, files) => loadSpec(join(folder({ 'spec.yaml': spec, ...files }), 'spec.yaml'));

function mistakes(spec, files) {
  try {
    load(spec, files);
  } catch (error) {
    return error.message.replace(/\S*nim-test-\w+\//g, '').split('\n');
  }
  return [];
}

test('reports all mistakes at once, each with its place and fix', () => {
  const spec = `name: Bad
compare:
  spaces: ignor
limits: { time: 5 }
cases:
  - name: A
    imput: [1]
    transcript: test1.txt
  - name: A
    points: many
    expect: {{any}}
  - input: [1]
    transcript: pattern.txt
  - name: Empty
`;
  expect(mistakes(spec, { 'test-1.txt': '', 'pattern.txt': 'a\nb {{/(/}}\n' })).toEqual([
    'spec.yaml has 10 mistakes:',
    'spec.yaml:3:11: "ignor" is not allowed here. Did you mean "ignore"?',
    'spec.yaml:4:17: Write a time with its unit, such as 500ms, 5s or 2m.',
    'spec.yaml:7:5: Unknown key "imput". Did you mean "input"?',
    'spec.yaml:8:17: There is no test1.txt. Did you mean test-1.txt? To record it, run `nim test --update`.',
    'spec.yaml:9:11: The name "A" is taken by the case on line 6. Give this one another.',
    'spec.yaml:10:13: Write a number that is 0 or more, such as 2 or 0.5.',
    'spec.yaml:11:13: "expect" must be text, but YAML reads keys here. Put it in quotes.',
    'spec.yaml:12:5: The key "name" is missing here. Add it.',
    'spec.yaml:14:5: This case checks nothing. Run `nim test --update` to record its transcript, or add "transcript", "expect", "contains", "lacks", "writes" or "exit".',
    expect.stringMatching(/^pattern.txt:2:3: \{\{\/\(\/\}\} is not a valid pattern/),
  ]);
});

test.each([
  ['', /:1:1: A spec is made of keys/],
  ['cases:\n\t- name: a', /:2:1: This line is indented with a tab/],
  ['cases:\n\u00a0\u00a0- name: a\n\u00a0\u00a0  exit: 0', /:2:1: This is a no-break space/],
  ['cases: [{name: a, exit: 0, input: [!help]}]', /:1:36: YAML gives a meaning to text that begins with !/],
  ['cases: [{name: a, exit: 0, input: [*star]}]', /No anchor &star stands above/],
  ['cases: [{name: a, exit: 0, input: [&and]}]', /YAML gives a meaning/],
  ['cases: [{name: a, exit: 0, input: [a: b]}]', /An item of "input" must be text/],
  ['cases: [{name: a, exit: 0, input: ["\\x03"]}]', /control character \(U\+0003\)/],
  ['cases: [{name: a, name: b, exit: 0}]', /:1:19: The key "name" is given twice/],
  ['cases: [{name: a, exit: 0, env: {A=B: x}}]', /Remove any "=" from it/],
  ['cases: [{name: a, module: a.c, calls: ">>> f()", defines: [f()]}]', /Write just the function's name/],
  ['cases: [{name: a, pytest: t.py, compare: {tolerance: 1}}]', /Your assertions decide what passes/],
  ['cases: [{name: a, stderr: x}]', /Add "io: pipe"/],
  ['cases: [{name: a, writes: {../x: y}}]', /leads out of the program's folder/],
  ['cases:\n  - name: a\n    input: [1]\n\texit: 0', /:4:1: This line is indented with a tab/],
  ['```yaml\ncases: []\n```', /:1:1: This is a Markdown fence/],
  ['cases: &a [*a]', /the spec is too large/],
  [`#${'x'.repeat(3e6)}`, /it is 2.9 MB, and the limit is 2 MB/],
])('names the cause in bad spec %#', (spec, message) => {
  expect(mistakes(spec).join('\n')).toMatch(message);
});

test('takes an input as it is written', () => {
  const [list, block, kept] = load(
    'cases:\n- {name: a, exit: 0, input: [007, 1.50, no, ~, "", 0x1F]}\n- name: b\n  exit: 0\n  input: |\n    a\n\n    b\n- name: c\n  exit: 0\n  input: |+\n    a\n\n',
  ).cases;
  expect([list.input, block.input, kept.input]).toEqual([
    ['007', '1.50', 'no', '~', '', '0x1F'],
    ['a', '', 'b'],
    ['a', ''],
  ]);
});

test("lays a case's keys over those at the top, and follows aliases", () => {
  const [first, second] = load(`
env: {A: 1}
compare: {spaces: ignore}
limits: {time: 2s}
cases:
  - &base {name: a, exit: any, input: [x], env: {B: 2}, compare: {letter-case: ignore}, limits: {output: 2KB}}
  - {<<: *base, name: b}
`).cases;
  expect(first).toMatchObject({
    env: { A: '1', B: '2' },
    compare: { spaces: 'ignore', letterCase: 'ignore' },
    limits: { timeMs: 2000, outputBytes: 2048 },
  });
  expect(second).toMatchObject({ name: 'b', input: ['x'], exit: 'any' });
});

test('`compare` is no part of what a case of unit tests is, so it reopens no decision and runs nothing again', () => {
  const cases = [
    { name: 'unittest', unittest: 't.py' },
    { name: 'junit', run: 'make test', junit: 'report.xml' },
    { name: 'dialogue', expect: '1' },
  ];
  const compare = { tolerance: 1 };
  const identities = (spec) => partIdentities(load(spec, { 't.py': '' }));
  const [unittest, junit, dialogue] = identities({ cases });
  for (const edited of [{ compare, cases }, { cases: cases.map((each) => ({ ...each, compare })) }]) {
    const [first, second, third] = identities(edited);
    expect([first, second]).toEqual([unittest, junit]);
    expect(third.content).not.toBe(dialogue.content);
  }
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a BOM', (text) => `\ufeff${text}`],
  ['no final newline', (text) => text.trimEnd()],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16 big-endian', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['UTF-16 with no BOM', (text) => Buffer.from(text, 'utf16le')],
  ['Windows-1252', (text) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1')],
])('reads a spec, a transcript and an input file saved with %s', (_, save) => {
  const files = { 'in.txt': save('é\n5 €\n'), 'out.txt': save('Café\n€\n') };
  const [only] = load(save('cases:\n  - name: Café €\n    input-file: in.txt\n    transcript: out.txt\n'), files).cases;
  expect([only.name, only.input, only.transcript.text.trimEnd()]).toEqual(['Café €', ['é', '5 €'], 'Café\n€']);
});
