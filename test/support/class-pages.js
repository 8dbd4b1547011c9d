// Classes whose pages are read both as text and in a browser.
import { ATTACK } from './browser.js';
import { DOUBLER, folder } from './nim.js';

export const LONG = 'rejects a negative number of sticks politely';
const [two, five] = DOUBLER.spec.cases;

/** With a hidden case, ids that differ only in their capitals, and one that is markup. */
export const mixedClass = () =>
  folder({
    'spec.yaml': {
      ...DOUBLER.spec,
      cases: [
        two,
        { ...five, hint: 'Twice, not squared.' },
        { name: 'unseen', hidden: true, hint: 'SECRET', input: [4321], expect: 'Number: 4321\nDouble: 8642' },
      ],
      checks: [{ name: 'Length', rule: 'line-length', 'max-line-length': 70 }],
    },
    'class/right/main.sh': DOUBLER.right,
    'class/squares-1/main.sh': DOUBLER.wrong,
    'class/Squares-1/main.sh': `#${'x'.repeat(300)}\n${DOUBLER.wrong}`,
    'class/unsure/a/main.sh': DOUBLER.right,
    'class/unsure/b/main.sh': DOUBLER.wrong,
    [`class/${ATTACK}/main.sh`]: `echo '</script><script>alert(2)</script>${ATTACK}<!--'\n`,
  });

/** With a manual check, and students who handed in two versions. */
export const choosingClass = () =>
  folder({
    'spec.yaml': {
      ...DOUBLER.spec,
      cases: [two, { ...five, name: LONG }, { ...two, name: 'unseen', hidden: true }],
      checks: [{ name: 'Design', manual: true, points: 3 }],
    },
    'class/Ann & Co/main.sh': DOUBLER.right,
    'class/bob/main.sh': DOUBLER.right.replace('Number', 'Value'),
    'class/chose/a/main.sh': DOUBLER.wrong,
    'class/chose/b/main.sh': DOUBLER.right,
    'class/settled/a/main.sh': DOUBLER.wrong,
    'class/settled/b/main.sh': DOUBLER.right,
    'nim-results/overrides.csv': 'student,item,value,comment\nchose,file,a/main.sh,As you wrote.\nsettled,total,7,\n',
  });
