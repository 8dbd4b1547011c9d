/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
// The script of index.html: sorting, searching, and showing one student.
import type { Results } from '../../results/types.ts';
import { html } from './html.ts';
import { studentView } from './student.ts';

const element = (id: string) => document.getElementById(id) ?? document.body;
const data = (id: string) => JSON.parse(element(id).textContent ?? '');
const shared: Pick<Results, 'specs'> & { count: number } = data('shared');
const body = document.querySelector('tbody');
const rows = [...(body?.rows ?? [])].map((row) => ({
  row,
  text: searchable([...row.cells].map((cell) => cell.textContent).join(' ')),
}));
let opener: { focus: Element | null; scrollY: number } | undefined;

function searchable(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('-', ' ').toLowerCase();
}

function search(query: string): void {
  const words = searchable(query).split(/\s+/);
  for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
  element('shown').textContent = query ? `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length} shown` : '';
}

function sortBy(heading: HTMLTableCellElement): void {
  const ascending = heading.ariaSort !== 'ascending';
  for (const other of document.querySelectorAll('thead th')) other.ariaSort = null;
  heading.ariaSort = ascending ? 'ascending' : 'descending';
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const keyed = rows.map(({ row }) => ({
    row,
    number: Number(row.cells[heading.cellIndex]?.dataset.sort),
    text: row.cells[heading.cellIndex]?.textContent ?? '',
  }));
  keyed.sort((a, b) => (ascending ? 1 : -1) * (Number.isNaN(a.number) ? compare(a.text, b.text) : a.number - b.number));
  // Emptying the table first spares the browser a removal for each row.
  body?.replaceChildren();
  body?.append(...keyed.map(({ row }) => row));
}

function route(): void {
  const index = Number(/^#student-(\d+)$/.exec(location.hash)?.[1]);
  const showsStudent = index < shared.count;
  if (showsStudent) opener ??= { focus: document.activeElement, scrollY };
  element('overview').hidden = showsStudent;
  element('student').hidden = !showsStudent;
  if (showsStudent) showStudent(index);
  else if (opener) {
    if (opener.focus instanceof HTMLElement) opener.focus.focus();
    scrollTo(0, opener.scrollY);
    opener = undefined;
  }
}

function showStudent(index: number): void {
  const stored = data(`result-${index}`);
  const result = { ...stored, cases: stored.cases.map((number: number) => data(`case-${number}`)) };
  const step = (to: number, label: string) =>
    to >= 0 && to < shared.count && html`<a href="#student-${to}">${label}</a>`;
  const navigation = html`<nav aria-label="Students"><a href="#class">← The class <span class="quiet">(Esc)</span></a>${step(index - 1, 'Previous')}${step(index + 1, 'Next')}</nav>`;
  element('student').innerHTML = html`${navigation}${studentView(result, shared, 'teacher')}`.source;
  element('student').querySelector('h1')?.focus();
  scrollTo(0, 0);
}

element('search').addEventListener('input', ({ target }) => target instanceof HTMLInputElement && search(target.value));
for (const heading of document.querySelectorAll<HTMLTableCellElement>('thead th')) {
  heading.addEventListener('click', () => sortBy(heading));
}
addEventListener('keydown', ({ key }) => {
  if (key === 'Escape' && opener) location.hash = 'class';
});
addEventListener('hashchange', route);
route();
