import { useMemo } from 'preact/hooks';
import { visible } from '../../../base/text/visible.ts';
import { idOf } from '../../../results/class.ts';
import { countPassed } from '../../../results/state.ts';
import type { Result } from '../../../results/types.ts';
import { notesInBrief, reviewNotes, scoreInWords, signOf } from '../../facts.ts';
import { go, linkTo, useKept } from '../navigation.ts';
import { nameOf, StudentLink } from '../widgets.tsx';
import { rankFor } from './search.ts';

type Entry = ReturnType<typeof entryOf>;

const COLUMNS: Record<string, (entry: Entry) => string | number> = {
  Name: ({ result }) => nameOf(result),
  Id: ({ result }) => idOf(result),
  Score: ({ result }) => result.score ?? -1,
  Cases: ({ passed }) => passed,
  Notes: ({ notes }) => notes,
};

/** `onEscape` is for Esc in the search. */
export function StudentTable({ results, onEscape }: { results: readonly Result[]; onEscape?: () => void }) {
  const [query, setQuery] = useKept('search', '');
  const [sort, setSort] = useKept('sort', { column: '', ascending: true });
  // Rows that are made once are not drawn again when they are only sorted or searched.
  const entries = useMemo(
    () => results.map(entryOf).map((entry) => ({ ...entry, row: <StudentRow key={idOf(entry.result)} {...entry} /> })),
    [results],
  );
  const rankOf = rankFor(query);
  const found = entries.flatMap((entry) => {
    const { result, notes } = entry;
    const names = [nameOf(result), idOf(result), ...(result.submission?.aliases ?? [])];
    const rank = query === '' ? 0 : rankOf(names.join('\n'), `${notes} ${result.submission?.section ?? ''}`);
    return rank === undefined ? [] : { ...entry, rank };
  });
  const cellOf = COLUMNS[sort.column];
  if (cellOf) {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const order = (a: string | number, b: string | number) =>
      typeof a === 'number' && typeof b === 'number' ? a - b : compare(`${a}`, `${b}`);
    found.sort((a, b) => (sort.ascending ? 1 : -1) * order(cellOf(a), cellOf(b)));
  }
  found.sort((a, b) => a.rank - b.rank);
  const direction = sort.ascending ? 'ascending' : 'descending';
  return (
    <>
      <p class="search">
        <input
          type="search"
          id="search"
          aria-label="Search"
          placeholder="Search by name, id or verdict"
          autocomplete="off"
          data-key="/"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === 'Enter' && found[0]) go(linkTo({ student: idOf(found[0].result) }));
            if (event.key !== 'Escape') return;
            // The browser would empty the field, and the list would lose its place.
            event.preventDefault();
            event.currentTarget.blur();
            onEscape?.();
          }}
        />
        <span class="quiet" role="status">
          {query && `${found.length} of ${entries.length} shown`}
        </span>
      </p>
      <div class="card">
        <table>
          <thead>
            <tr>
              {Object.keys(COLUMNS).map((column) => (
                <th key={column} scope="col" aria-sort={column === sort.column ? direction : undefined}>
                  <button
                    type="button"
                    onClick={() => setSort({ column, ascending: column !== sort.column || !sort.ascending })}
                  >
                    {column}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{found.map(({ row }) => row)}</tbody>
        </table>
      </div>
    </>
  );
}

function entryOf(result: Result) {
  const notes = [...notesInBrief(result), ...(reviewNotes(result).length > 0 ? ['to review'] : [])];
  return { result, notes: notes.join(', '), passed: countPassed(result.cases) };
}

function StudentRow({ result, notes, passed }: Entry) {
  const { cases } = result;
  const signs = () =>
    cases.map((each) => (
      <span key={each.name} class={{ '✓': 'good', '?': 'warn' }[signOf(each)] ?? 'bad'}>
        {signOf(each)}
      </span>
    ));
  return (
    <tr>
      <th scope="row">
        <StudentLink result={result} />
      </th>
      <td>
        {visible(idOf(result))} <span class="quiet">{visible(result.submission?.section ?? '')}</span>
      </td>
      <td>{scoreInWords(result)}</td>
      <td class="signs">{cases.length <= 12 ? signs() : `${passed} of ${cases.length}`}</td>
      <td>{notes}</td>
    </tr>
  );
}
