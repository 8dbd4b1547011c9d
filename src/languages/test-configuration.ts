// The files by which a folder, and not the command, decides how its tests are run. All go by their names.

const anyOf = (...patterns: RegExp[]) =>
  new RegExp(patterns.map(({ source }) => `(?:^|/)(?:${source})`).join('|'), 'i');

/** What Python runs as it starts or takes in place of source, and what could be taken for our own set-up. */
export const START_UP_HOOK = anyOf(/(?:site|user)customize(?:[./]|$)/, /__pycache__\//, /\.nim\//);

export const TEST_CONFIGURATION = anyOf(
  /conftest\.py$|\.?pytest\.(?:ini|toml)$|(?:tox\.ini|setup\.cfg|pyproject\.toml)$/,
  /[^/]+\.(?:dist|egg)-info\/entry_points\.txt$|site-packages\/[^/]+\.pth$/,
  /(?:pytest|_pytest|nim_junit|pluggy|iniconfig|unittest|xmlrunner)(?:\.pyc?$|\.(?:[^/]+\.)?(?:so|pyd)$|\/__init__\.)/,
  /junit-platform\.properties$|META-INF\/services\/org\.(?:junit|testng)|\.mvn\/(?:maven\.config|jvm\.config|extensions\.xml)$/,
  /(?:org\/(?:junit|opentest4j|hamcrest|assertj|testng)\/.*|junit\/framework\/.*|Assert|Assertions)\.class$/,
  /(?:jest|vitest|vite|ava)\.(?:config|workspace|projects)\.\w+$|\.mocharc(?:\.\w+)?$|mocha\.opts$|\.npmrc$/,
  /__mocks__\/|__snapshots__\//,
  /node_modules\/(?:\.bin|@?(?:jest|vitest)|jest-[^/]+|mocha(?:-[^/]+)?|chai|expect|ava|nim-guard)(?:\.c?js$|\/)/,
);

/** The files from which pytest takes its settings, the first of them first. The last three may have none. */
export const PYTEST_SETTINGS = ['pytest.toml', 'pytest.ini', '.pytest.ini', 'pyproject.toml', 'tox.ini', 'setup.cfg'];

/** The names by which frameworks find tests. */
export const TEST_FILE = anyOf(
  /test_[^/]*\.py$|[^/]+_test\.py$/,
  /(?:test(?:-[^/]*)?|[^/]+[._-](?:test|spec)|(?:test|__tests__)\/.+)\.[cm]?[jt]sx?$/,
  /(?:Test[^/]*|[^/]+Tests?)\.(?:java|class)$/,
);

/** For a file that holds other settings too: its text less those for tests. Undefined for any other file. */
export function withoutTestSettings(name: string): ((text: string) => string) | undefined {
  if (/(?:^|\/)(?:tox\.ini|setup\.cfg|pyproject\.toml)$/.test(name)) return withoutPytestSection;
  return /(?<!node_modules\/.*)(?:^|\/)package\.json$/.test(name) ? withoutTestKeys : undefined;
}

/** Under another name the section means nothing to pytest, and the rest of the file is read as before. */
function withoutPytestSection(text: string): string {
  const heading = /^([ \t]*(?:\[[ \t]*(?:["']?tool["']? *[.:] *)?|tool *\. *)["']?)pytest\b|^([ \t]*)pytest(?= *\.)/gm;
  return text.replace(heading, '$1$2not-pytest');
}

function withoutTestKeys(text: string): string {
  try {
    const { jest, mocha, ava, ...rest } = JSON.parse(text);
    const { pretest, test, posttest, ...scripts } = rest.scripts ?? {};
    return (jest ?? mocha ?? ava ?? pretest ?? test ?? posttest) ? JSON.stringify({ ...rest, scripts }) : text;
  } catch {
    return text;
  }
}
