// What unit tests look like, as far as text shows.

export const JAVA_TEST = /@(?:[\w.]+\.)?\w*Test(?:Factory)?\b/;
/** Each framework's way to begin a test. */
const TEST = [
  /^\s*(?:async\s+)?def test|\bTestCase\b/m,
  JAVA_TEST,
  /\bvoid test\w*\s*\(/,
  /(?<![\w.])(?:it|test)(?:\.\w+)*\s*\(\s*['"`[]/,
  /\b(?:\w*TEST\w*|SCENARIO)\s*\(/,
];
const PARAMETERS = /parametrize|parameterized|params\s*=|@(?:Parameterized|Repeated)Test|@TestFactory/;

export function hasTests(text: string): boolean {
  return TEST.some((start) => start.test(text));
}

/** One function may then stand for several tests. */
export function hasParameters(text: string): boolean {
  return PARAMETERS.test(text);
}

/** From a test's name as a report gives it, such as `lab.Sums.test_big[3]`: its modules and classes, and last its function. */
export function partsOfTest(name: string): string[] {
  return name.replace(/ ?[[(].*/s, '').split(/[.$]|::| > /);
}

/**
 * Whether a name in a spec stands for a test in a report. Either may have more of the modules and classes, and a function's
 * name takes in all of its parameters.
 */
export function standsFor(listed: string, reported: string): boolean {
  const [one = [], other = []] = [listed, reported].map((name) =>
    partsOfTest(name.replace(/^[^[]*\.py::/, '')).reverse(),
  );
  const parameters = (name: string) => name.replace(/^[^[(]*(?:\(\))?/, '');
  return (
    one.every((part, at) => part === (other[at] ?? part)) && ['', parameters(reported)].includes(parameters(listed))
  );
}
