// What has been typed and not yet saved. It is never dropped in silence: when its control goes, it is saved or asked about.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Client } from './client.ts';

interface DraftOptions {
  /** What it is, and for whom, such as "Ann: a comment on line 3". */
  label: string;
  /** Gives whether the values were saved. */
  onSave(values: string[]): Promise<boolean>;
  /** Leaving means yes, as it does for a comment. */
  savesItself?: boolean | undefined;
  /** Puts back what was left here before. */
  onRestore?(values: string[]): void;
}

interface Typed {
  values: string[];
  link: string;
  /** It has been refused, or left with Esc, so only the teacher may send it. */
  isDoubtful?: boolean;
}

export function useDraft(client: Client, options: DraftOptions) {
  const [, redraw] = useState(0);
  const state = useRef<{ options: DraftOptions; typed?: Typed | undefined; isGone?: true }>({ options }).current;
  state.options = options;
  const set = (typed: Typed | undefined) => {
    state.typed = typed;
    if (typed) client.typing.add(state);
    else client.typing.delete(state);
    redraw((count) => count + 1);
  };
  const ask = ({ values, link }: Typed) => {
    const { label, onSave } = state.options;
    client.keep({ label, values, link, save: () => onSave(values) });
  };
  const save = async (values: string[]) => {
    const link = state.typed?.link;
    set(undefined);
    if (await state.options.onSave(values)) return true;
    if (link === undefined) return false;
    if (state.isGone) ask({ values, link });
    else if (!state.typed) set({ values, link, isDoubtful: true });
    return false;
  };

  useEffect(() => {
    const left = client.status.unsaved.find(({ label, link }) => label === options.label && link === location.hash);
    if (!left) return;
    client.drop(left);
    options.onRestore?.(left.values);
    set({ ...left, isDoubtful: true });
  }, []);
  useLayoutEffect(
    () => () => {
      state.isGone = true;
      // Not in the middle of the drawing.
      queueMicrotask(() => {
        const { typed } = state;
        client.typing.delete(state);
        if (typed && state.options.savesItself && !typed.isDoubtful) void save(typed.values);
        else if (typed) ask(typed);
      });
    },
    [],
  );
  return {
    typed: () => state.typed,
    type: (values: string[]) => set({ values, link: location.hash }),
    doubt: () => set(state.typed && { ...state.typed, isDoubtful: true }),
    discard: () => set(undefined),
    save,
  };
}
