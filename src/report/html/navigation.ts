/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
// Where the reader is, which is in the address, and how they left each place, which lasts as long as the tab.
import { useLayoutEffect, useState } from 'preact/hooks';
import { attempt } from '../../base/attempt.ts';

export type Route = Record<string, string | undefined>;

export function linkTo(route: Record<string, string>): string {
  return `#${new URLSearchParams(route)}`;
}

export function routeOf(link: string): Route {
  return Object.fromEntries(new URLSearchParams(link.slice(1)));
}

/** Unlike setting the address, this is seen at once, so that the next key acts on the new place. */
export function go(link: string, { replace = false } = {}): void {
  if (replace) history.replaceState(null, '', link);
  else history.pushState(null, '', link);
  dispatchEvent(new Event('hashchange'));
}

/** The current route. Each gets back its scroll and its focused link. */
export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    history.scrollRestoration = 'manual';
    const leave = () => {
      const focused = Array.from<Element | null>(document.links).indexOf(document.activeElement);
      keep(`place ${hash}`, { scrollY, focused });
    };
    const arrive = () => {
      if (location.hash === hash) return;
      leave();
      setHash(location.hash);
    };
    const place = kept(`place ${hash}`, { scrollY: 0, focused: -1 });
    const link = document.links[place.focused];
    const target = link?.closest('[data-keeps-focus]') ? link : document.querySelector<HTMLElement>('main h1');
    target?.focus({ preventScroll: true });
    scrollTo(0, place.scrollY);
    addEventListener('hashchange', arrive);
    addEventListener('pagehide', leave);
    // A view may have moved on before anyone listened. Hearing of it later would take the focus from a field.
    arrive();
    return () => {
      removeEventListener('hashchange', arrive);
      removeEventListener('pagehide', leave);
    };
  }, [hash]);
  return routeOf(hash);
}

/** State that outlives leaving the view, and reloading. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => kept(name, initial));
  const set = (next: Value) => {
    keep(name, next);
    setValue(next);
  };
  return [value, set];
}

/** A key presses the control that names it in `data-key`, or moves to it if that is a field. */
export function useKeys(): void {
  useLayoutEffect(() => {
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, []);
}

function press(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (event.defaultPrevented || event.isComposing || altKey || !(target instanceof HTMLElement)) return;
  if (target.matches('input, textarea, select')) {
    if (key === 'Escape') target.blur();
    return;
  }
  if (key === 'Enter' && target.matches('a, button, summary')) return;
  // A held key must not make decisions about students who fly past unseen.
  if (event.repeat && !/^(?:[jk]|Arrow\w+)$/.test(key)) return;
  const name = ctrlKey || metaKey ? `Ctrl-${key}` : key;
  const controls = (document.querySelector('dialog[open]') ?? document).querySelectorAll<HTMLElement>('[data-key]');
  const control = [...controls].find((each) => each.dataset.key?.split(' ').includes(name));
  if (!control) return;
  event.preventDefault();
  if (control instanceof HTMLAnchorElement) go(control.getAttribute('href') ?? '#');
  else if (control.matches('input, textarea, select, [data-focus]')) control.focus();
  else control.click();
  if (control instanceof HTMLInputElement) control.select();
}

// Storage may be switched off, and there is none in Node.
function kept<Value>(name: string, initial: Value): Value {
  if (typeof location === 'undefined') return initial;
  return attempt(() => JSON.parse(sessionStorage.getItem(`${location.pathname} ${name}`) ?? '')) ?? initial;
}

function keep(name: string, value: unknown): void {
  attempt(() => sessionStorage.setItem(`${location.pathname} ${name}`, JSON.stringify(value)));
}
