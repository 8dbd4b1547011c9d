// The sentences about why a program failed. They quote only the student's source: output may hold a hidden case's input.

import { quote } from '../base/text/visible.ts';
import { listOf } from '../base/text/words.ts';
import { type FileNotice, fileNoticeText } from './about-files.ts';
import { type CellPlace, placeInWords, whyUnreadable } from './about-notebooks.ts';
import { about } from './topics.ts';

/** The telling part of the source, and where it is. */
export type Spot = { file: string; line: number; cell?: CellPlace | undefined; found: string };

export const ABOUT_FAILURES = {
  ...about('doubt', {
    handling: ({ changes }: { changes: FileNotice[] }) =>
      `The failure may follow from how we took the files. ${changes.map(fileNoticeText).join(' ')}`,
    'other-attempt': ({ number }: { number: number }) =>
      `Attempt ${number} lost points for a reason that may be ours, and could be the best.`,
    'top-level-code': atSpot(
      (found) =>
        `Top-level code ran before the calls, as far as it could, and may have changed ${found}. Put that code under "if __name__ == '__main__':"`,
    ),
    'import-skipped': atSpot(
      () =>
        'This file could not be loaded for the calls, as when its top-level code reads input, so its functions were missing',
    ),
    'newer-python': atSpot(() => 'This line may need a newer Python than the one that ran it'),
    'runner-clash': atSpot(
      () => 'The code may clash with ours, which is compiled with it in order to call its functions',
    ),
    'plot-backend': atSpot((found) => `The matplotlib backend ${found} needs a screen, and grading has none`),
    'screen-or-network': atSpot((found) => `${found} needs a screen or a network, and grading has neither`),
    'landlock-lacks': atSpot(
      (found) => `${found} may need what the landlock sandbox does not give, and bubblewrap does`,
    ),
    'landlock-refused': atSpot(
      () => 'The landlock sandbox may have refused this program something that bubblewrap gives',
    ),
    'missing-module': atSpot(
      (found) =>
        `The module ${found} was not found. It is not installed on the grading machine, or was not handed in under just that name`,
    ),
    magic: atSpot((found) => `${found} was passed over, as magics and shell commands are, and the code may need it`),
    colab: atSpot((found) => `${found} exists only on Colab`),
    'other-kernel': whyUnreadable,
    'windows-only': atSpot((found) => `${found} exists only on Windows`),
    'console-command': atSpot(
      () => 'On Windows this command prints a message or waits for a key. On Linux and macOS, nim has it do nothing',
    ),
    'lost-report': ({ name, exit }: { name: string; exit: Spot | undefined }) =>
      `The tests of ${quote(name)} stopped before they wrote their report, so those that pass were not counted. One of them ${exit ? `may have reached ${exit.found}, ${exit.cell ? `at ${placeInWords(exit)}` : `on line ${exit.line} of ${quote(exit.file)}`}` : 'may have ended the program, or never ended'}.`,
    'rival-files': ({ name, files }: { name: string; files: string[] }) =>
      `${listOf(files.map(quote), 'and')} each define ${quote(name)}, and which calls pass depends on the one that is taken. The worse result was counted. Hand in only one of them.`,
    'status-or-signal': atSpot(
      () => 'The exit status may be any number, and one from 129 to 159 cannot be told from a crash. End with status 0',
    ),
    'timed-prompt': atSpot(
      (found) => `We may have typed too early, while the program both listened and waited for ${found}`,
    ),
    'held-prompt': atSpot(
      (found) =>
        `The prompt ${found} appeared only after its answer, as this C library holds an unfinished line back. Call fflush(stdout) after it, or cout.flush() if cout printed it`,
    ),
    'child-ended': atSpot(
      () => 'A child process is ended when the program ends, so its output may be missing. Wait for it',
    ),
    encoding: atSpot(() => 'Text is read and written as UTF-8 here, and on your own computer it may not be'),
  }),
  ...about('cause', {
    'unreadable-notebook': whyUnreadable,
    'last-read': atSpot(
      (found) => `The last ${found} seems only to keep a window open, and here it waits for input that never comes`,
    ),
    'void-main': atSpot(
      () =>
        '"void main()" gives no exit status, and some compilers refuse it. Write "int main()", and end it with "return 0;"',
    ),
    'no-return': atSpot(
      () => 'main does not end with "return 0;", so under some compiler settings its exit status is any number',
    ),
    'fflush-stdin': atSpot(() => '"fflush(stdin)" throws input away only on Windows'),
    'own-path': atSpot(
      (found) =>
        `The path ${found} works only on your own computer. Name the file without its folders, or with "/" between them`,
    ),
    'wrong-capitals': ({ found, meant, ...place }: Spot & { meant: string }) =>
      `${placeInWords(place)}: The file is called ${quote(meant)}, and not ${quote(found)}. Capital letters matter here, though not on Windows or macOS.`,
    'class-name': atSpot(
      (found) => `${found} does not fit the name or package under which the assignment runs the class`,
    ),
  }),
};

/** `explain` is given what was found, in quotes. */
function atSpot(explain: (found: string) => string) {
  return (spot: Spot) => `${placeInWords(spot)}: ${explain(quote(spot.found))}.`;
}
