// The keys under `limits:`.

import type { Limits } from '../../base/limits.ts';
import { field, type KeyTable, key } from './key.ts';
import { duration, memorySize, outputSize } from './values.ts';

export const LIMIT_KEYS: KeyTable<Limits> = {
  time: key({
    schema: duration.describe('The CPU time of the program and all that it starts. Default: `5s`.'),
    // A longer `time` would be of no use under a backstop that stayed as it was.
    read: (timeMs, base) => ({
      timeMs,
      wallMs: timeMs > base.timeMs ? Math.max(base.wallMs, 2 * timeMs) : base.wallMs,
    }),
    write: ({ timeMs }) => `${timeMs}ms`,
  }),
  wall: field(
    'wallMs',
    duration.describe(
      'The time on the clock, not counting waits for input. Default: `30s`, or twice `time` if that is longer.',
    ),
    ({ wallMs }) => `${wallMs}ms`,
  ),
  memory: field(
    'memoryBytes',
    memorySize.describe('The memory of the program and all that it starts. Default: `512MB`.'),
    ({ memoryBytes }) => `${memoryBytes}B`,
  ),
  output: field(
    'outputBytes',
    outputSize.describe('The size of the output, and of each file in `writes`. Default: `1MB`. At most `64MB`.'),
    ({ outputBytes }) => `${outputBytes}B`,
  ),
};
