// A variable that was never given a value often holds part of an address. Linux picks addresses at random, so a
// program with that mistake would pass one day and fail the next.
import { execaSync } from 'execa';
import { findProgram } from './find.ts';

/**
 * The words before a command that give it the same addresses on every run. None where the system refuses, as Docker
 * does by default. They must follow any program that gains rights or an AppArmor profile, which undoes the setting.
 */
export function fixedLayoutWords(): string[] {
  const setarch = process.platform === 'linux' ? findProgram('setarch', '/usr/bin:/bin', '/') : undefined;
  if (!setarch) return [];
  const { failed } = execaSync(setarch, ['-R', '/bin/sh', '-c', ':'], { stdio: 'ignore', reject: false });
  return failed ? [] : [setarch, '-R'];
}
