import type { ComponentChildren } from 'preact';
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
