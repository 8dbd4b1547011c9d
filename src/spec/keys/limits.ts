// The keys under `limits:`.

import type { Limits } from '../../base/limits.ts';
import { field, type KeyTable, key } from './key.ts';
import { duration, memorySize, outputSize } from './values.ts';

export const LIMIT_KEYS: KeyTable<Limits> = {
  time: key({
    schema: duration.describe('CPU time of the whole process tree. Default 5s.'),
    // A longer `time` would be of no use under a backstop that stayed as it was.
    read: (timeMs, base) => ({
      timeMs,
      wallMs: timeMs > base.timeMs ? Math.max(base.wallMs, 2 * timeMs) : base.wallMs,
    }),
    write: ({ timeMs }) => `${timeMs}ms`,
  }),
  wall: {
    ...field('wallMs', duration.describe('Time on the clock. Default 30s.')),
    write: ({ wallMs }) => `${wallMs}ms`,
  },
  memory: {
    ...field('memoryBytes', memorySize.describe('Memory of the whole process tree. Default 512MB.')),
    write: ({ memoryBytes }) => `${memoryBytes}B`,
  },
  output: {
    ...field('outputBytes', outputSize.describe('Output, and the size of each file in `writes`. Default 1MB.')),
    write: ({ outputBytes }) => `${outputBytes}B`,
  },
};
