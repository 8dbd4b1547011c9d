// The sentences about one submission's files and failures.

import { about } from './topics.ts';

export const ABOUT_WORK = {
  ...about('files', {
    'latest-attempt': ({ attempts }: { attempts: number }) => `Took the latest of ${attempts} attempts.`,
  }),
};
