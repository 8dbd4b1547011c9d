import { setImmediate } from 'node:timers/promises';

/** `sign` cuts it short. A pause of 0 lasts one turn of the event loop. */
export function pause(ms: number, sign?: Promise<unknown>): Promise<unknown> {
  if (ms === 0) return setImmediate();
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    void sign?.then(() => resolve(clearTimeout(timer)));
  });
}
