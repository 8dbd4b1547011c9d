// Node cannot act between fork and exec. So a few lines of sh do that, and then hand over to the program.
import type { LaunchPlan } from './spawn.ts';

/** The end of a shell script that hands over to its arguments, less the variables that a shell sets by itself. */
export const EXEC = 'unset PWD OLDPWD SHLVL; exec "$@"';

// A shell may drop a variable whose name it cannot spell, and changes its own.
const LOST_IN_A_SHELL = /\W|^\d|^(?:IFS|OPTIND|PPID|PWD|OLDPWD|SHLVL|PS[124])$/;

export function throughShell(plan: LaunchPlan, terminalPath: string | undefined) {
  const terminal = plan.claimsTerminal ? undefined : terminalPath;
  const script = [
    // A session's leader gains a controlling terminal by opening one. /dev/tty, and so getpass, need that.
    ...(terminal ? ['exec <>"$1"; shift'] : []),
    ...(plan.joinsStderr ? ['exec 2>&1'] : []),
    ...backstopLines(plan),
    EXEC,
  ];
  const shell = [...(plan.wrapper ?? []), '/bin/sh', '-c', script.join('; '), 'sh', ...(terminal ? [terminal] : [])];
  return { argv: [...shell, ...restoring(plan.env), ...plan.argv], isVerbatim: false };
}

/** The words before a command that give it back what a shell on the way took from its environment. */
export function restoring(env: Record<string, string>): string[] {
  const lost = Object.entries(env).filter(([name]) => LOST_IN_A_SHELL.test(name));
  return lost.length === 0 ? [] : ['/usr/bin/env', '--', ...lost.map(([name, value]) => `${name}=${value}`)];
}

/** ulimit counts file sizes in 512s. It fails where a limit is lower already, which is no harm. */
export function backstopLines({ backstop }: Pick<LaunchPlan, 'backstop'>): string[] {
  if (!backstop) return [];
  const cpu = `ulimit -t ${backstop.cpuSeconds + 1}; ulimit -S -t ${backstop.cpuSeconds}`;
  return [`{ ulimit -c 0; ${cpu}; ulimit -f ${backstop.fileBytes / 512}; } 2>/dev/null`];
}
