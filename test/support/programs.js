// Made-up programs that share little by chance, and disguised copies of them.

/** Its functions, each of about ten lines. The same seed gives the same program. */
export function functionsFor(seed, count = 4) {
  let state = seed * 7919;
  const pick = (...choices) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
  const variable = () => pick('total', 'count', 'size', 'best');
  const term = () =>
    pick(
      variable(),
      variable(),
      `${pick('abs', 'int', 'round')}(${variable()})`,
      `items[${variable()}]`,
      `${pick(0, 1, 2, 3, 5, 10)}`,
    );
  const sum = () => `${term()} ${pick('+', '-', '*', '//', '%')} ${term()}`;
  const assignment = () => `${variable()} ${pick('=', '+=', '-=')} ${sum()}`;
  const block = () =>
    `    ${pick('if', 'while')} ${sum()} ${pick('<', '>', '==', '!=')} ${term()}:\n        ${assignment()}\n    ${assignment()}\n`;
  return Array.from(
    { length: count },
    (_, index) => `def step${index}(items, total, count, size, best):\n${block()}${block()}${block()}`,
  );
}

export const programFor = (seed, count) => functionsFor(seed, count).join('');

/** With other names, comments and layout, and its functions in reverse. */
export function disguised(seed, count) {
  return functionsFor(seed, count)
    .toReversed()
    .map((text) => `# My own work.\n${text.replace(':\n', ':\n    """Does a step."""\n\n')}`)
    .join('\n')
    .replace(/\b(?:total|count|size|best|items|step\d)\b/g, 'my_$&')
    .replaceAll(' + ', '+');
}

export const SIMILAR_SPEC = { submission: { files: ['main.py'], run: 'true' }, cases: [{ name: 'a', exit: 0 }] };

/** A spec, a class and an earlier year. Flo has Ann's program, and Bob has that of last year's Ann. */
export const classWithCopies = () => ({
  'spec.yaml': SIMILAR_SPEC,
  ...Object.fromEntries(['ann', 'bob', 'cy', 'di', 'ed'].map((id, seed) => [`class/${id}/main.py`, programFor(seed)])),
  'class/flo/main.py': `${disguised(0)}# </script><img src=x>\n`,
  'class/gus/notes.txt': 'Nothing.\n',
  '2025/ann/main.py': disguised(1),
  '2025/hal/main.py': programFor(20),
  '2025/ivy/main.py': programFor(20),
});
