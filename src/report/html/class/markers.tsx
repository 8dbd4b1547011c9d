import { visible } from '../../../base/text/visible.ts';
import { markerMeans } from '../../../results/markers.ts';
import type { Result } from '../../../results/types.ts';
import { pointsInWords } from '../../facts.ts';
import { Bar } from './charts.tsx';

/** None until two people have marked. */
export function markerSections(results: readonly Result[]) {
  const checks = markerMeans(results);
  if (new Set(checks.flatMap(({ markers }) => markers.map(({ by }) => by))).size < 2) return [];
  const content = (
    <div class="card">
      <table class="markers">
        <thead>
          <tr>
            <th scope="col">Check</th>
            <th scope="col">Marker</th>
            <th scope="col">Marked</th>
            <th scope="col">Mean</th>
            <th scope="col" aria-label="Share of the points" />
          </tr>
        </thead>
        {checks.map(({ check, points, markers }) => (
          <tbody key={check}>
            {markers.map(({ by, count, mean }, index) => (
              <tr key={by}>
                {index === 0 && (
                  <th scope="rowgroup" rowSpan={markers.length}>
                    {visible(check)}
                  </th>
                )}
                <td>{by ? <bdi>{visible(by)}</bdi> : <span class="quiet">not named</span>}</td>
                <td>{count}</td>
                <td>{`${pointsInWords(mean)} / ${pointsInWords(points)}`}</td>
                <td>{points > 0 && <Bar percent={Math.max(0, Math.min(100, (100 * mean) / points))} />}</td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
  return [{ id: 'markers', label: 'Markers', title: 'Each marker’s mean', content }];
}
