import { quote } from '../../../base/text/visible.ts';
import { idOf } from '../../../results/class.ts';
import type { Result } from '../../../results/types.ts';
import { linkTo } from '../navigation.ts';

interface StepsProps {
  results: readonly Result[];
  result: Result;
  back: string;
  /** What `back` leads to. */
  backTo?: string;
}

/** From one student to the class, or to their neighbours in it. */
export function StudentSteps({ results, result, back, backTo = 'The class' }: StepsProps) {
  const index = results.indexOf(result);
  const step = (to: Result | undefined, keys: string, label: string) =>
    to && (
      <a href={linkTo({ student: idOf(to) })} data-key={keys}>
        {label} <span class="key">{keys[0]}</span>
      </a>
    );
  return (
    <nav class="steps" aria-label="Students">
      <a href={back} data-key="Escape">
        ← {backTo} <span class="key">Esc</span>
      </a>
      {step(results[index - 1], 'k', 'Previous')}
      {step(results[index + 1], 'j', 'Next')}
    </nav>
  );
}

export function UnknownStudent({ id }: { id: string | undefined }) {
  return id === undefined ? null : <p class="note warn">There is no student with the id {quote(id)} in this class.</p>;
}
