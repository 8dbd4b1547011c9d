import { test } from 'vitest';
import { expectAllStopped } from '../../support/escapes.js';
import { allNeed } from '../../support/needs.js';

allNeed('landlock', '/usr/bin/python3');

// The slow tests try every user, start and version of Landlock.
test.for([
  ['bubblewrap', 'bubblewrap', {}, []],
  ['Landlock', 'landlock', { forbids: ['namespaces'] }, []],
])('every attempt is stopped by %s', expectAllStopped);
