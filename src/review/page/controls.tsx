// The controls that decisions are made with. Each shows its key, and `useKeys` finds it by the same name.
import { type ComponentChildren, createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { nameOf } from '../../report/html/widgets.tsx';
import type { Result } from '../../results/types.ts';
import type { Decision, Desk } from '../decide/desk.ts';
import type { Client } from './client.ts';

export interface Review {
  client: Client;
  desk: Desk;
}

export const ReviewContext = createContext<Review | undefined>(undefined);

export function useReview(): Review {
  const review = useContext(ReviewContext);
  if (!review) throw new Error('A control is drawn outside the review page.');
  return review;
}

/** Makes decisions about this student, each saved under a label that names them. */
export function useDecide(result: Result): (label: string, decision: Decision) => Promise<boolean> {
  const { client } = useReview();
  return (label, decision) => client.decide(`${nameOf(result)}: ${label}`, decision);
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
  onPress(): void;
  children: ComponentChildren;
}

export function Button({ keys, label, pressed, disabled, onPress, children, ...rest }: ButtonProps) {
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
  /** What is saved now. */
  value?: string;
  result: Result;
  /** The decision that a text stands for, and its label. */
  decisionFor(text: string): [label: string, decision: Decision];
}

/** Saves on Enter, or on leaving. What could not be saved stays in it. */
export function Field({ label, keys, placeholder, value = '', result, decisionFor }: FieldProps) {
  const decide = useDecide(result);
  const [draft, setDraft] = useState<string>();
  const [sent, setSent] = useState<string>();
  const save = async (text: string) => {
    setDraft(undefined);
    if (text.trim() === value) return;
    setSent(text);
    if (!(await decide(...decisionFor(text)))) setDraft((later) => later ?? text);
    setSent(undefined);
  };
  return (
    <label class="field">
      <Key keys={keys} />
      <span>{label}</span>
      <input
        data-key={keys}
        autocomplete="off"
        placeholder={placeholder}
        value={draft ?? sent ?? value}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onBlur={(event) => draft !== undefined && document.hasFocus() && save(event.currentTarget.value)}
        onKeyDown={({ key, currentTarget, isComposing }) => {
          if (key === 'Escape') {
            currentTarget.value = value;
            setDraft(undefined);
          }
          if (key === 'Enter' && !isComposing) currentTarget.blur();
        }}
      />
    </label>
  );
}

interface FormProps {
  class: string;
  /** Gets the fields' values in order, and gives whether they were saved. */
  onSave(values: string[]): Promise<boolean>;
  onClose?(): void;
  /** Its fields show what is saved, and are not emptied. */
  keepsValues?: boolean;
  children: ComponentChildren;
}

/** Enter saves and Esc leaves. Either gives the keyboard back to the page at once. */
export function Form({ onSave, onClose, keepsValues, children, ...rest }: FormProps) {
  return (
    <form
      class={rest.class}
      onKeyDown={({ key }) => key === 'Escape' && onClose?.()}
      onSubmit={async (event) => {
        event.preventDefault();
        const form = event.currentTarget;
        form.querySelector<HTMLElement>(':focus')?.blur();
        if (!(await onSave([...form.querySelectorAll('input')].map(({ value }) => value)))) return;
        if (!keepsValues && !form.contains(document.activeElement)) form.reset();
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
