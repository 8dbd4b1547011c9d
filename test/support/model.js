// What a semester's grades should be, worked out from plain facts with none of the program's code.

const WORDS = ['apple', 'bridge', 'candle', 'dolphin', 'engine', 'forest', 'guitar', 'harbour', 'island', 'jungle'];

/** Each is new, and has no digits, which the grouping of mistakes would take for values. */
export const wordAt = (count) => WORDS[count % WORDS.length] + 'z'.repeat(Math.floor(count / WORDS.length));

export class Model {
  /** As they were last graded: `{ id, name, word, points }`. */
  cases = [];
  /** Id → `{ version, slips }`, as it was last graded. */
  work = {};
  /** `{ student, caseId, kind, amount, tag, madeFor }`. A `credit` has its `mistake` too. */
  rows = [];
  /** Mistake → percent. */
  credits = new Map();
  /** The questions to which the teacher has said "keep it". */
  answered = new Set();

  /** What the student's program says in place of the case's word. */
  mistakeOf(student, { word }) {
    return this.work[student].slips[word];
  }

  facts({ student, caseId, kind }) {
    const { word, points } = this.cases.find(({ id }) => id === caseId);
    const isInPoints = kind === 'points' || kind === 'minus';
    return [this.work[student].version, word, isInPoints && points].join();
  }

  add(row) {
    const isMark = ({ kind }) => kind === 'points' || kind === 'share';
    if (isMark(row)) this.remove((each) => isMark(each) && isAt(each, row));
    this.rows.push({ ...row, madeFor: this.facts(row) });
  }

  remove(isIt) {
    this.rows = this.rows.filter((row) => !isIt(row));
  }

  /** `asked` has what holds the total back, and that an `ok` settles. */
  standing(student) {
    const parts = this.cases.map((each) => this.part(student, each));
    const sum = (field) => parts.reduce((total, part) => total + part[field], 0);
    const asked = parts.flatMap((part) => part.asked).filter((question) => !this.answered.has(question));
    const isMeant = parts.some((part) => part.isOver);
    return { score: asked.length > 0 ? null : sum('score'), maxScore: sum('most'), asked, isMeant, parts };
  }

  part(student, each) {
    const { id, word, points } = each;
    const { version } = this.work[student];
    const asked = [];
    const ask = (...facts) => {
      asked.push([student, ...facts].join(' '));
      return this.answered.has(asked.at(-1));
    };
    const own = this.rows.filter((row) => isAt(row, { student, caseId: id }));
    const isTrue = (row) => row.madeFor === this.facts(row) || ask('changed', row.madeFor, this.facts(row));
    const standing = own.filter((row) => row.kind !== 'credit' && isTrue(row));
    const tags = standing.map(({ tag }) => tag);
    if (standing.some(({ kind }) => kind === 'excuse')) return { score: 0, most: 0, asked, tags };

    const mistake = this.mistakeOf(student, each);
    const mark = standing.find(({ kind }) => kind !== 'minus');
    let score = mistake ? 0 : points;
    if (mark) score = mark.kind === 'points' ? mark.amount : (mark.amount / 100) * points;
    score = Math.max(0, score - standing.filter(({ kind }) => kind === 'minus').length);
    if (mistake && !mark) {
      const credits = own.filter(({ kind }) => kind === 'credit');
      const credit = credits.find((row) => row.mistake === mistake);
      if (credit) {
        score += (credit.amount / 100) * points;
        tags.push(credit.tag);
      } else if (this.credits.has(mistake)) ask('same-mistake', version, word);
      for (const row of credits) {
        if (row !== credit && row.madeFor.startsWith(`${version},`)) ask('credit-lapsed', version, word, row.mistake);
      }
    }
    if (score > points) ask('over-maximum', version, word, score, points);
    return { score, most: points, asked, tags, isOver: score > points };
  }
}

export const isAt = (a, b) => a.student === b.student && a.caseId === b.caseId;
