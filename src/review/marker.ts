// One person's view of a folder under review: their section, their claims, and whether they see names.

import { extname } from 'node:path';
import { displayPath } from '../base/disk/paths.ts';
import { quote } from '../base/text/visible.ts';
import { firstFew, listOf } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import type { ClassData } from '../report/html/class-data.ts';
import { classData } from '../report/html/shown-files.ts';
import { isInSection, sectionsIn } from '../results/sections.ts';
import { readState, writeState } from '../store/out-folder.ts';
import { Claims } from './claims.ts';
import { handBack } from './hand-back.ts';
import type { Action, Claim, Claiming, Exported, ExportRequest, ReviewState } from './protocol.ts';
import type { Session } from './session.ts';
import { Veil } from './veil/veil.ts';

const SETTINGS = 'review.json';

export class Marker {
  readonly claims: Claims;
  /** The name of the course whose page lies above this one. */
  private readonly course: string | undefined;
  private hidesNames: boolean;
  private made: { specs: unknown; veil: Veil } | undefined;

  constructor(
    readonly session: Session,
    name: string,
    private readonly section: string | undefined,
    course: string | undefined,
  ) {
    this.course = course;
    this.claims = new Claims(session.folder, name);
    this.hidesNames = hidesNames(session.folder);
  }

  /** Undefined while names are shown. Each grading needs a new one. */
  get veil(): Veil | undefined {
    if (!this.hidesNames) return undefined;
    const { results } = this.session;
    if (!this.made || this.made.specs !== results.specs[0])
      this.made = { specs: results.specs[0], veil: new Veil(results) };
    return this.made.veil;
  }

  classData(): ClassData {
    const data = classData(this.session.results, this.session.folder);
    return this.veil?.classData(data) ?? data;
  }

  stateSince(since: number): ReviewState | undefined {
    const state = this.session.stateSince(since);
    return (
      state && {
        ...(this.veil?.state(state) ?? state),
        course: this.course,
        section: this.section,
        hidesNames: this.hidesNames,
      }
    );
  }

  async act(action: Action, since: number): Promise<void> {
    if (action.kind !== 'names') return this.session.act(this.veil?.action(action) ?? action, since);
    writeState(this.session.folder, SETTINGS, { names: action.hidden ? 'hidden' : 'shown' });
    this.hidesNames = action.hidden;
    this.session.startOver();
  }

  /** What is in the file is for the student or the LMS, and so has the names. */
  async handBack(request: ExportRequest): Promise<Exported> {
    const { veil, session } = this;
    if (!veil) return handBack(session.folder, request);
    const only = request.kind === 'feedback' && request.only ? veil.idOf(request.only) : undefined;
    const exported = await handBack(session.folder, only ? { ...request, kind: 'feedback', only } : request);
    if ('question' in exported) return exported;
    const { file, isWhole } = exported;
    const name = only ? veil.standIn(only) + extname(file?.name ?? '') : file?.name;
    // The report sets names beside scores, and ids too short to be found in text.
    const report = `${file ? `Made ${name}.` : 'Nothing could be exported.'} ${isWhole ? '' : 'Not everyone is in it. '}Show the names for the details.`;
    return { file: file && { ...file, name: name ?? '' }, report, isWhole };
  }

  async claim({ tab, students }: Claiming): Promise<Claim[]> {
    const { veil } = this;
    if (students) {
      const others = await this.claims.hold(tab, veil ? students.map((each) => veil.idOf(each)) : students);
      // What is claimed may also be a mistake.
      const shown = (id: string) => (veil && !students.includes(id) ? veil.standIn(id) : id);
      return others.map((each) => ({ ...each, students: each.students.map(shown) }));
    }
    this.claims.release(tab);
    return [];
  }
}

export function hidesNames(folder: string): boolean {
  return readState(folder, SETTINGS).names === 'hidden';
}

/** `texts` are everyone's sections. */
export function refuseUnknownSection(texts: (string | undefined)[], section: string, folder: string): void {
  if (section.trim() && texts.some((text) => isInSection(text, section))) return;
  const known = firstFew(sectionsIn(texts).map(quote), 100);
  throw new UserError(
    known.length > 0
      ? `There is no section ${quote(section)} in ${displayPath(folder)}. Use ${listOf(known, 'or')}.`
      : `Nobody in ${displayPath(folder)} has a section. Grade with a --roster that has a column of sections, or leave out --section.`,
  );
}
