// Tells the other markers which student this tab has open, and learns theirs.

import type { Task } from '../decide/queue.ts';
import type { Claim, Claiming } from '../protocol.ts';

const BEAT_MS = 2000;
// A tab that is left open over lunch must not keep its student.
const IDLE_MS = 5 * 60_000;

export class Presence {
  others: Claim[] = [];
  /** The students about whom `others` is the answer. */
  answered = '';
  private students: string[] = [];
  private usedAt = Date.now();
  private line: Promise<void> = Promise.resolve();
  private tab: string | undefined = crypto.randomUUID();

  constructor(private readonly draw: () => void) {
    for (const event of ['keydown', 'pointerdown', 'pointermove', 'wheel', 'focus']) {
      addEventListener(event, () => this.touch(), { capture: true, passive: true });
    }
    addEventListener('pagehide', () => {
      if (this.tab) void this.post({ tab: this.tab });
      this.tab = undefined;
    });
    addEventListener('pageshow', () => {
      this.tab ??= crypto.randomUUID();
    });
    const beat = () => this.tell().then(() => setTimeout(beat, BEAT_MS));
    void beat();
  }

  open(students: string[]): void {
    if (students.join('\n') === this.students.join('\n')) return;
    this.students = students;
    void this.tell();
  }

  /** Those of these tasks that this marker may be sent to. */
  free(tasks: readonly Task[], current?: Task): Task[] {
    const taken = new Set(this.others.flatMap(({ students }) => students));
    return tasks.filter((each) => each === current || !taken.has(each.about));
  }

  /** Those who have this student open. */
  holdersOf(id: string): Claim[] {
    return this.others.filter(({ students }) => students.includes(id));
  }

  private touch(): void {
    this.usedAt = Date.now();
  }

  private tell(): Promise<void> {
    this.line = this.line.then(async () => {
      const { tab, students } = this;
      if (!tab) return;
      const others = await this.post({ tab, students: Date.now() - this.usedAt < IDLE_MS ? students : [] });
      const answered = students.join('\n');
      if (JSON.stringify([others, answered]) === JSON.stringify([this.others, this.answered])) return;
      this.others = others;
      this.answered = answered;
      this.draw();
    });
    return this.line;
  }

  /** Marking goes on without claims, and the page has other ways to say that the server is gone. */
  private async post(claiming: Claiming): Promise<Claim[]> {
    const headers = { 'Content-Type': 'application/json' };
    const sent = fetch('claim', { method: 'POST', headers, body: JSON.stringify(claiming), keepalive: true });
    return sent.then((response) => response.json()).catch(() => []);
  }
}
