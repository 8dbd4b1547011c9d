import { expect, test } from 'vitest';
import { scores } from '../../support/classes.js';
import { LAYOUTS, zip } from '../../support/downloads.js';
import { DOUBLER, folder, grade } from '../../support/nim.js';

test('nim grade gives the same scores from a zip of any layout', async () => {
  const students = [DOUBLER.right, DOUBLER.wrong, 'exit 1'].map((source, index) => ({
    id: `${4821 + index}`,
    name: `Student ${index}`,
    source,
  }));
  for (const layout of Object.values(LAYOUTS)) {
    const cwd = folder({ 'spec.yaml': DOUBLER.spec, 'class.zip': await zip(await layout(students, 'main.sh')) });
    expect(scores(await grade(cwd, ['--sandbox', 'none'], { submissions: 'class.zip' }))).toEqual({
      4821: 3,
      4822: 1,
      4823: 0,
    });
  }
});
