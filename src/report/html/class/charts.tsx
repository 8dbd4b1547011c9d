import { visible } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import { fullMarks, meanOf } from '../../../results/class.ts';
import { awaitsTeacher } from '../../../results/state.ts';
import type { Result } from '../../../results/types.ts';
import { binsOf, caseRates, checkRates, medianOf, type Rate, scoresSoFar } from './figures.ts';

export function Charts({ results }: { results: readonly Result[] }) {
  const maxScore = fullMarks(results);
  const { scores, unmarked } = scoresSoFar(results);
  const soFar = unmarked > 0 ? ' so far' : '';
  const checks = checkRates(results);
  const bins = binsOf(scores, maxScore);
  const tallest = Math.max(1, ...bins.map(({ count }) => count));
  return (
    <>
      <dl class="figures">
        <Figure label="Students" value={results.length} />
        <Figure label={`Mean${soFar}`} value={meanOf(scores)} most={maxScore} />
        <Figure label={`Median${soFar}`} value={medianOf(scores)} most={maxScore} />
        <Figure label="Awaiting you" value={results.filter(awaitsTeacher).length} />
      </dl>
      <div class="pair">
        <section class="card">
          <h2>
            Scores{soFar} {unmarked > 0 && <span class="quiet">· {unmarked} not yet fully marked</span>}
          </h2>
          <ol class="histogram">
            {bins.map(({ label, inWords, count }) => (
              <li key={label} title={`${plural(count, 'student')} ${inWords}`}>
                <span>{count || ''}</span>
                <i style={{ height: `${Math.round((100 * count) / tallest)}%` }} />
                <b class="quiet">{label.replace('–', '–\u200b')}</b>
              </li>
            ))}
          </ol>
        </section>
        <section class="card">
          <h2>Pass rates</h2>
          <div class="rates">
            <Rates rates={caseRates(results)} />
            {checks.length > 0 && <Rates rates={checks} />}
          </div>
        </section>
      </div>
    </>
  );
}

function Figure({ label, value, most }: { label: string; value: number; most?: number }) {
  return (
    <div class="card">
      <dt>{label}</dt>
      <dd>
        {Number.isNaN(value) ? '–' : Number(value.toFixed(1))}
        {most !== undefined && <small class="quiet"> / {most}</small>}
      </dd>
    </div>
  );
}

function Rates({ rates }: { rates: Rate[] }) {
  return (
    <ul>
      {rates.map(({ name, percent, unmarked }) => (
        <li key={name}>
          <span>
            {visible(name)}
            {percent !== undefined && unmarked > 0 && <small class="quiet"> {unmarked} not marked</small>}
          </span>
          {percent === undefined ? (
            <span class="quiet">{unmarked > 0 ? 'not marked' : 'not scored'}</span>
          ) : (
            <>
              <Bar percent={percent} />
              <b>{percent}%</b>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Bar({ percent }: { percent: number }) {
  return (
    <span class="bar">
      <i style={{ width: `${percent}%` }} />
    </span>
  );
}
