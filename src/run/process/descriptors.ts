import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';

/** Throws unless this many more can be opened. If they run out within a spawn, execa lets the error go uncaught. */
export function needDescriptors(count = 12): void {
  const opened: number[] = [];
  try {
    while (opened.length < count) opened.push(openSync(devNull, 'r'));
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
}
