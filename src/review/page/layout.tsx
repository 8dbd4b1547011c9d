// The frame of the page's views: a list on the left, the evidence in the middle, and the decision on the right.
import type { ComponentChildren } from 'preact';
import { visible } from '../../base/text/visible.ts';
import { Key } from './controls.tsx';

interface WorkspaceProps {
  head: ComponentChildren;
  side: ComponentChildren;
  children: ComponentChildren;
}

export function Workspace({ head, side, children }: WorkspaceProps) {
  return (
    <main class="workspace">
      <div class="heading">{head}</div>
      <aside aria-label="Decide">{side}</aside>
      <div class="evidence">{children}</div>
    </main>
  );
}

/** For a link that leads nowhere now. To show something else instead would have it decided on by mistake. */
export function Gone({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="end">
      <h1 tabIndex={-1}>{title}</h1>
      <p class="quiet">{children}</p>
    </main>
  );
}

interface RailItem {
  link(): string;
  title: string;
  done: boolean;
  count?: number;
}

const NEAR = 40;

/** Only the items near the current one are drawn. */
export function RailItems({ items, at }: { items: readonly RailItem[]; at: number }) {
  const from = Math.max(0, at - NEAR);
  const to = from + 2 * NEAR;
  const more = (item: RailItem | undefined, words: string) =>
    item && (
      <li>
        <a class="quiet" href={item.link()} tabIndex={-1}>
          {words}
        </a>
      </li>
    );
  return (
    <ol>
      {more(items[from - 1], `${from} earlier…`)}
      {items.slice(from, to).map(({ link, title, done, count }, index) => (
        <li key={from + index} ref={from + index === at ? reveal : null}>
          <a
            href={link()}
            tabIndex={-1}
            class={done ? 'done' : ''}
            aria-current={from + index === at ? 'page' : undefined}
          >
            <i role="img" aria-label={done ? 'settled' : 'open'} />
            <bdi>{visible(title)}</bdi>
            {count && <small>{count}</small>}
          </a>
        </li>
      ))}
      {more(items[to], `${items.length - to} more…`)}
    </ol>
  );
}

interface PagerProps {
  place: string;
  previous: string | undefined;
  next: string | undefined;
  /** The next that is not settled. */
  onward: string;
}

export function Pager({ place, previous, next, onward }: PagerProps) {
  return (
    <nav class="pager" aria-label="Steps">
      <a class="action" href={previous} data-key={previous && 'k ArrowLeft'}>
        <Key keys="k" /> Previous
      </a>
      <a class="action" href={next} data-key={next && 'j ArrowRight'}>
        <Key keys="j" /> Next
      </a>
      <span class="quiet">{place}</span>
      <a class="action primary" href={onward} data-key="Enter n">
        <Key keys="Enter" /> Next open
      </a>
    </nav>
  );
}

function reveal(item: HTMLElement | null): void {
  // Once it has its place in the list.
  requestAnimationFrame(() => {
    const list = item?.parentElement;
    if (item && list) list.scrollTop = item.offsetTop - list.clientHeight / 2;
  });
}
