import { expect, test } from 'vitest';
import { attempt, expectAllStopped } from '../../support/escapes.js';
import { allNeed, need } from '../../support/needs.js';
import { LANDLOCKED } from '../../support/systems.js';

allNeed('landlock', '/usr/bin/python3');

test.concurrent.for([
  ...[false, true].flatMap((isOrdinary) =>
    [[], ['--cold']].map((flags) => [
      `bubblewrap ${flags}, ordinary user: ${isOrdinary}`,
      'bubblewrap',
      { isOrdinary },
      flags,
    ]),
  ),
  ...Object.entries(LANDLOCKED).map(([name, system]) => [name, 'landlock', system, []]),
])('every attempt is stopped by %s', expectAllStopped);

test.concurrent('every attempt gets through with no sandbox', async (context) => {
  need(context, 'bubblewrap');
  const { names, ...found } = await attempt(context, {}, ['--sandbox', 'none']);
  expect(found).toEqual({ sandbox: 'none', through: names, stopped: [], isChanged: true });
});
