// A cold sandbox starts in the process group of the bubblewrap outside it. There, Ctrl-C or `kill(0, …)` would end the sandbox
// from under the program, and the program could not name its own group. So it gets one, as a shell's job or a fork does.
import type { LaunchPlan } from '../process/spawn.ts';
import { ARCHITECTURE } from './calls.ts';
import { utility } from './capped-folders.ts';

// A shell cannot do this and then `exec`. 0x5410 is TIOCSPGRP, which brings the group to the terminal's foreground.
const LEAD_GROUP = `$SIG{__WARN__} = sub {}; delete $ENV{PERL_BADLANG}; setpgrp;
{ local $SIG{TTOU} = 'IGNORE'; ioctl STDIN, 0x5410, my $group = pack 'i', $$ }
exec { $ARGV[0] } @ARGV or exit 126`;

/** `argv` hands over to the words after it. Without Perl, the program leads a session too, and so cannot change its group. */
export function asJob(
  perl: string | undefined,
  hasTerminal: boolean,
): Pick<LaunchPlan, 'argv' | 'env' | 'claimsTerminal'> {
  // The case's variables are set by now. With `-t` Perl takes no options from them, and it must not warn of their locale.
  if (perl && ARCHITECTURE) return { argv: [perl, '-t', '-e', LEAD_GROUP, '--'], env: { PERL_BADLANG: '0' } };
  return { argv: [utility('setsid'), ...(hasTerminal ? ['-c'] : [])], env: {}, claimsTerminal: true };
}
