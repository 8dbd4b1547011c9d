import type { ComponentChildren } from 'preact';
import { plural } from '../../../base/text/words.ts';
import { useKept } from '../navigation.ts';

interface FoldProps {
  /** Under which it is remembered. */
  name: string;
  class: string;
  open?: boolean;
  summary: ComponentChildren;
  children(): ComponentChildren;
}

/** A disclosure that is drawn only when open, and is as the reader left it when they come back. */
export function Fold({ name, open = false, summary, children, ...rest }: FoldProps) {
  const [isOpen, setOpen] = useKept(`fold ${name}`, open);
  return (
    <details class={rest.class} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && children()}
    </details>
  );
}

interface FirstFewProps {
  name: string;
  items: ComponentChildren[];
  most: number;
  /** What one of the rest is called, such as "more pair". */
  rest?: string;
  /** Wraps each of the two lots. */
  children?(some: ComponentChildren[]): ComponentChildren;
}

/** The first items of a long list, with the rest in a fold. */
export function FirstFew({ name, items, most, rest, children = (some) => some }: FirstFewProps) {
  const count = items.length - most;
  return (
    <>
      {children(items.slice(0, most))}
      {count > 0 && (
        <Fold name={name} class="more" summary={rest ? plural(count, rest) : `${count} more`}>
          {() => children(items.slice(most))}
        </Fold>
      )}
    </>
  );
}
