// The controls that decisions are made with. Each shows its key, and `useKeys` finds it by the same name.
import { type ComponentChildren, createContext } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import { nameOf } from '../../report/html/widgets.tsx';
import { idOf } from '../../results/class.ts';
import type { Result } from '../../results/types.ts';
import type { Decision, Desk } from '../decide/desk.ts';
import { forTeam } from '../decide/teams.ts';
import type { Client } from './client.ts';
import { useDraft } from './draft.ts';

export interface Review {
  client: Client;
  desk: Desk;
  /** Decisions are for one member, and not for their team. */
  alone?: boolean;
}

export const ReviewContext = createContext<Review | undefined>(undefined);

export function useReview(): Review {
  const review = useContext(ReviewContext);
  if (!review) throw new Error('A control is drawn outside the review page.');
  return review;
}

/** Makes decisions about this student and their team, each saved under a label that names them. */
export function useDecide(result: Result): (label: string, decision: Decision) => Promise<boolean> {
  const { client, alone = false } = useReview();
  return (label, decision) => client.decide(`${nameOf(result)}: ${label}`, forTeam(idOf(result), decision, { alone }));
}

/** `keys` has spaces between, and the first is the one that is shown. */
export function Key({ keys }: { keys: string | undefined }) {
  const [first] = keys?.split(' ') ?? [];
  return first ? (
    <span class="key" aria-hidden="true">
      {first.replace(/^([A-Z])$/, '⇧$1')}
    </span>
  ) : null;
}

interface ButtonProps {
  keys?: string | undefined;
  class?: string;
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** It decides nothing, so each click of a quick series counts. */
  repeats?: boolean;
  /** It gives up what is typed in its form. */
  discards?: boolean;
  onPress(): void;
  children: ComponentChildren;
}

export function Button({ keys, label, pressed, disabled, repeats, discards, onPress, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={`action ${rest.class ?? ''}`}
      data-key={keys}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={(event) => {
        // After a click, Enter must mean "next", and not "this again".
        if (event.detail > 0) event.currentTarget.blur();
        event.preventDefault();
        // By the second click of a double click, the next student may be under the pointer.
        if (event.detail > 1 && !repeats) return;
        if (discards) event.currentTarget.form?.reset();
        onPress();
      }}
    >
      <Key keys={keys} />
      {children}
    </button>
  );
}

interface FieldProps {
  label: string;
  keys?: string;
  placeholder?: string;
  /** What is saved now, for a comment. Other fields take a value, and are then empty again. */
  value?: string;
  /** What it is about, where the label does not say. */
  about?: string;
  result: Result;
  /** The decision that a text stands for, and its label. */
  decisionFor(text: string): [label: string, decision: Decision];
}

/** Saves on Enter, or on leaving. What could not be saved stays in it, and so does a value that is left with Esc. */
export function Field({ label, keys, placeholder, value, about, result, decisionFor }: FieldProps) {
  const decide = useDecide(result);
  const [sent, setSent] = useState<string>();
  const draft = useDraft(useReview().client, {
    label: `${nameOf(result)}: ${[label, about].filter(Boolean).join(' for ')}`,
    savesItself: true,
    async onSave([text = '']) {
      if (text.trim() === (value ?? '')) return true;
      setSent(text);
      return decide(...decisionFor(text)).finally(() => setSent(undefined));
    },
  });
  const save = () => {
    const typed = draft.typed();
    if (typed) void draft.save(typed.values);
  };
  return (
    <label class="field">
      <Key keys={keys} />
      <span>{label}</span>
      <input
        data-key={keys}
        class={draft.typed()?.isDoubtful ? 'unsaved' : ''}
        autocomplete="off"
        placeholder={placeholder}
        value={draft.typed()?.values[0] ?? sent ?? value ?? ''}
        onInput={({ currentTarget: { value: text } }) =>
          text === (value ?? '') ? draft.discard() : draft.type([text])
        }
        onBlur={() => document.hasFocus() && !draft.typed()?.isDoubtful && save()}
        onKeyDown={({ key, currentTarget, isComposing }) => {
          if (key === 'Escape' && value === undefined) draft.doubt();
          if (key !== 'Enter' || isComposing) return;
          save();
          currentTarget.blur();
        }}
      />
    </label>
  );
}

interface FormProps {
  class: string;
  /** What it is, and for whom. */
  label: string;
  /** Gets the fields' values in order, and gives whether they were saved. */
  onSave(values: string[]): Promise<boolean>;
  onClose?(): void;
  /** Its fields show what is saved, and are not emptied. */
  keepsValues?: boolean;
  /** What is typed is saved when the form goes, and not asked about. */
  savesItself?: boolean;
  children: ComponentChildren;
}

/** Enter saves and Esc leaves. Either gives the keyboard back to the page at once. */
export function Form({ label, onSave, onClose, keepsValues, savesItself, children, ...rest }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  const sending = useRef<string | undefined>(undefined);
  const inputs = () => [...(form.current?.querySelectorAll('input') ?? [])];
  const values = () => inputs().map(({ value }) => value);
  const onRestore = (left: string[]) => {
    for (const [index, input] of inputs().entries()) {
      input.value = left[index] ?? '';
      input.dispatchEvent(new Event('input'));
    }
  };
  const draft = useDraft(useReview().client, { label, onSave, savesItself, onRestore });
  return (
    <form
      ref={form}
      class={rest.class}
      onInput={() => (values().some(Boolean) ? draft.type(values()) : draft.discard())}
      onReset={draft.discard}
      onKeyDown={({ key }) => key === 'Escape' && onClose?.()}
      onSubmit={async (event) => {
        event.preventDefault();
        form.current?.querySelector<HTMLElement>(':focus')?.blur();
        const sent = JSON.stringify(values());
        // A double click.
        if (sending.current === sent) return;
        sending.current = sent;
        const isSaved = await draft.save(values());
        sending.current = undefined;
        if (!isSaved || draft.typed()) return;
        if (!keepsValues) form.current?.reset();
        onClose?.();
      }}
    >
      {children}
    </form>
  );
}

/** As the `ref` of a field that appears in order to be typed in. */
export function focusOnce(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}

export function Panel({ title, children }: { title?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="panel">
      {title && <h2>{title}</h2>}
      {children}
    </section>
  );
}
