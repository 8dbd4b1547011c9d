// Stands between a folder and a page on which names are hidden. All that goes out has stand-ins, in an order of their
// own, and all that comes back has the names again. Every text is searched unless it is listed as our own, so a field
// that is added later gives nobody away.

import { groupBy } from '../../base/group-by.ts';
import { hashValue } from '../../base/hash.ts';
import { once } from '../../base/once.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { isCode } from '../../notices/notice.ts';
import type { ClassData } from '../../report/html/class-data.ts';
import { linkTo, routeOf } from '../../report/html/navigation.ts';
import { idOf, studentsOf } from '../../results/class.ts';
import { quotedLine } from '../../results/decisions/comments.ts';
import { type Edit, EVERYONE, ITEMS, type Row, type Subject, studentIn } from '../../results/decisions/entries.ts';
import { groupMistakes } from '../../results/mistakes/groups.ts';
import { partNames } from '../../results/score.ts';
import type { Result, Results, SubmissionRecord } from '../../results/types.ts';
import type { Action, ReviewState } from '../protocol.ts';
import { Names, type Person } from './names.ts';

type Fields = Record<string, unknown>;

const OURS = new Set(
  'about author by case change content effect figure hash id in io item key kind layout mistake part section sheet source spec specFile specs state strand symptomId undoes verdict version why work'.split(
    ' ',
  ),
);
const IDS = new Set(['student', 'students', 'notCompared', 'regrading']);
const PEOPLE = new Set(['submission', 'absent', 'earlier']);
const BY_ID = new Set(['graded', 'notRegraded']);
const LEFT_OUT = new Set(['aliases', 'inDownload', 'namesInDownload', 'roster', 'target', 'mistakes', 'earlierPaths']);

export class Veil {
  private readonly results: readonly Result[];
  private readonly parts: ReadonlySet<string>;
  private readonly people = new Map<string, Person>();
  private readonly ids = new Map<string, string>();
  private readonly named = new Map<string, Person>();
  private readonly names: Names;
  private readonly salt: string;
  /** Place in the results → place on the page. */
  private readonly places: number[];
  /** For each person, or for nobody: each text as it went out → as it is. */
  private readonly sent = once((_: Person | undefined) => new Map<string, string>());

  constructor({ results, specs, absent = [], similarity }: Results) {
    this.results = results;
    this.parts = new Set([...(specs[0] ? partNames(specs[0].rubric) : []), ...Object.values(ITEMS)]);
    // The same in every copy of the folder, and another in each assignment.
    this.salt = specs[0]?.name ?? '';
    const sources = new Map(results.map((each) => [idOf(each), each.sources]));
    const all: (Pick<SubmissionRecord, 'id' | 'name' | 'aliases' | 'inDownload' | 'roster'> & Partial<Result>)[] = [
      ...absent,
      ...(similarity?.earlier ?? []),
      ...studentsOf(results),
    ];
    const alike = groupBy(new Set(all.map(({ id }) => id)), (id) => this.standInFor(id));
    for (const { id, name, aliases = [], inDownload, sources: earlier } of all) {
      const standIn = this.standInFor(id, alike.get(this.standInFor(id))?.length === 1 ? 5 : 9);
      const forms = [name, id, ...aliases, inDownload?.name ?? '', ...(inDownload?.aliases ?? [])];
      const text = (earlier ?? sources.get(id) ?? []).map((source) => source.text).join('\n');
      // Another year's name begins with its download's.
      const own = forms.map((form) => (earlier ? form.replace(/^.*\//, '') : form));
      const person = { forms: [...new Set(own)], standIn, text };
      this.people.set(id, person);
      this.named.set(name, person);
      this.ids.set(standIn, id);
    }
    const given = specs.flatMap(({ cases }) => cases.flatMap(({ input, expected }) => [input, expected].flat()));
    this.names = new Names([...this.people.values()], [this.salt, ...this.parts, ...given].join('\n'));
    const order = results.map((each) => this.standIn(idOf(each)));
    const places = new Map(order.toSorted().map((standIn, place) => [standIn, place]));
    this.places = order.map((standIn) => places.get(standIn) ?? 0);
  }

  standIn(id: string): string {
    return id === EVERYONE ? id : (this.people.get(id)?.standIn ?? this.standInFor(id));
  }

  idOf(standIn: string): string {
    return this.ids.get(standIn) ?? standIn;
  }

  /** The page could not group the mistakes itself, since one is known by the very text that was printed. */
  classData({ all, texts }: ClassData): ClassData {
    const owners = new Map(
      all.results.flatMap((result) =>
        result.cases.flatMap(({ shown = [] }) => shown.map((each) => ['file' in each && each.file, idOf(result)])),
      ),
    );
    const groups = groupMistakes(all.results).map(({ members, ...group }) => ({
      ...this.hide(group, this.people.get(idOf(all.results[members[0]?.index ?? 0] ?? { submission: null }))),
      cases: group.cases,
      members: members
        .map((each) => ({ ...each, index: this.places[each.index] ?? 0 }))
        .sort((a, b) => a.index - b.index),
    }));
    const { results, absent, ...shared } = this.hide(all);
    return {
      all: {
        ...shared,
        absent: absent?.toSorted((a, b) => (a.id < b.id ? -1 : 1)),
        results: results.toSorted((a, b) => (idOf(a) < idOf(b) ? -1 : 1)),
      },
      texts: Object.fromEntries(
        Object.entries(texts).map(([file, text]) => [file, this.hide(text, this.people.get(owners.get(file) ?? ''))]),
      ),
      groups,
    };
  }

  state(state: ReviewState): ReviewState {
    const { changed, ...rest } = this.hide(state);
    return { ...rest, changed: changed.map(([index, scores]) => [this.places[index] ?? 0, scores]) };
  }

  /** `owner` is whose it is, until a part of it says otherwise. */
  hide<Value>(value: Value, owner?: Person, field = ''): Value {
    if (typeof value === 'string') return this.hideText(value, owner, field) as Value;
    if (Array.isArray(value)) return value.map((each) => this.hide(each, owner, field)) as Value;
    if (typeof value !== 'object' || value === null) return value;
    const fields = value as Fields;
    const person = this.ownerOf(fields) ?? owner;
    const entries = Object.entries(fields).flatMap(([name, each]): [string, unknown][] => {
      if (BY_ID.has(field) && this.people.has(name))
        return [[this.standIn(name), this.hide(each, this.people.get(name))]];
      if (LEFT_OUT.has(name)) return [];
      // A deduction's reason is everyone's.
      return [[name, OURS.has(name) ? each : this.hide(each, fields.source ? undefined : person, name)]];
    });
    const hidden = { ...Object.fromEntries(entries), ...this.identity(fields, field, person) };
    // A list in the order of the names would give them away. A pair's order says whose source is on which side.
    if (!('aboveTypical' in hidden)) for (const name of IDS) if (Array.isArray(hidden[name])) hidden[name].sort();
    return hidden as Value;
  }

  action(action: Exclude<Action, { kind: 'names' }>): typeof action {
    if (action.kind === 'regrade') return { ...action, student: this.idOf(action.student) };
    const { edits, label, link } = action;
    return {
      ...action,
      edits: edits.map((edit) => this.revealEdit(edit)),
      label: label && this.withNames(label),
      link: link && withIds(link, (standIn) => this.ids.get(standIn)),
    };
  }

  private ownerOf({ submission, edits, id, sources, ...subject }: Fields): Person | undefined {
    const edit = (Array.isArray(edits) && edits.find(studentIn)) || subject;
    const own = sources && id;
    return this.people.get(`${(submission as SubmissionRecord | undefined)?.id ?? own ?? studentIn(edit as Subject)}`);
  }

  /** The fields that say who somebody is. */
  private identity(fields: Fields, field: string, owner: Person | undefined): Fields {
    const { id, team, sheet, key } = fields as Partial<SubmissionRecord & Subject>;
    if (field === 'people') return { id: 'hidden', name: 'somebody on the roster', section: undefined };
    if (id !== undefined && PEOPLE.has(field)) {
      return { id: this.standIn(id), name: this.standIn(id), team: team && this.standInFor(team, 12) };
    }
    if (field === 'facts' && 'people' in fields) return { id: owner?.standIn };
    const student = sheet && key && studentIn({ sheet, key });
    if (!student || !key) return {};
    return { key: [this.standIn(student), sheet === 'comments' ? this.hide(key[1], owner) : key[1]] };
  }

  private hideText(text: string, owner: Person | undefined, field: string): string {
    if (IDS.has(field)) return this.standIn(text);
    if (field === 'twin') return 'Another student';
    const named = field === 'label' && this.named.get(text.split(': ')[0] ?? '');
    if (named)
      return (
        (owner?.forms[0] === named.forms[0] ? owner : named)?.standIn +
        this.names.hidden(text.slice(text.indexOf(': ')), owner)
      );
    if (field === 'link') return withIds(text, (id) => this.people.get(id)?.standIn);
    const isOurs =
      this.parts.has(text) ||
      (field === 'code' && isCode(text)) ||
      (field === 'file' && /^shown\/[\w-]+\.\w{3}$/.test(text)) ||
      (['value', 'at', 'due', 'submittedAt'].includes(field) && /^(?:[\d :.,%TZ+-]|ok|excused|plus|back)*$/.test(text));
    if (isOurs) return text;
    // Two files may differ only in how they spell the name.
    const sent = this.sent(owner);
    for (let count = 1; ; count++) {
      const hidden = this.names.hidden(text, owner, count > 1 ? `-${count}` : '');
      if (hidden === text) return text;
      if (!sent.has(hidden)) sent.set(hidden, text);
      if (sent.get(hidden) === text) return hidden;
    }
  }

  private revealEdit({ sheet, key, before, after }: Edit): Edit {
    const student = studentIn({ sheet, key });
    const id = student && this.idOf(student);
    const owner = this.people.get(id ?? '');
    const real = (text: string) => this.sent(owner).get(text) ?? this.sent(undefined).get(text) ?? this.withNames(text);
    const realKey = id ? [id, sheet === 'comments' ? real(key[1] ?? '') : (key[1] ?? '')] : key;
    const source = this.results.find((each) => idOf(each) === id)?.sources.find(({ file }) => file === realKey[1]);
    const reveal = ({ about, by, source: from, ...cells }: Row): Row => {
      const row: Row = Object.fromEntries(Object.entries(cells).map(([column, cell]) => [column, cell && real(cell)]));
      // A comment finds its line again by the line's own text.
      const line = linesOf(source?.text ?? '')[Number(row.line) - 1];
      const isQuoted = line !== undefined && quotedLine(this.names.hidden(line, owner)) === cells.code;
      return {
        ...row,
        ...(isQuoted && !this.sent(owner).has(cells.code ?? '') && { code: quotedLine(line) }),
        source: from,
        by,
        about,
      };
    };
    return { sheet, key: realKey, before: before.map(reveal), after: after.map(reveal) };
  }

  /** For what was typed on the page. A student must not read their stand-in. */
  private withNames(text: string): string {
    return text.replace(/Student [0-9A-F]+/g, (standIn) => this.people.get(this.idOf(standIn))?.forms[0] ?? standIn);
  }

  private standInFor(id: string, length = 5): string {
    return `Student ${hashValue([this.salt, id]).slice(0, length).toUpperCase()}`;
  }
}

/** A link names a student, or a task that ends in one. */
function withIds(link: string, swap: (id: string) => string | undefined): string {
  const { student, task, ...rest } = routeOf(link);
  const parts = task?.split('/') ?? [];
  const at = parts.findIndex((_, index) => index > 0 && swap(parts.slice(index).join('/')));
  const swapped = at < 0 ? task : [...parts.slice(0, at), swap(parts.slice(at).join('/'))].join('/');
  const route = Object.entries({ student: student && swap(student), task: swapped, ...rest });
  return linkTo(Object.fromEntries(route.flatMap(([name, each]) => (each === undefined ? [] : [[name, each]]))));
}
