// Whole pages. Each loads nothing from the network, and has a policy that lets no script run but our own.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { renderToString } from 'preact-render-to-string';
import { inDist } from '../../base/package.ts';
import { visible } from '../../base/text/visible.ts';
import type { Result, Results } from '../../results/types.ts';
import { Charts } from './class/charts.tsx';
import { packClass } from './class-data.ts';
import { type Page, PageContext } from './context.ts';
import { classData, shownBytes, shownText } from './shown-files.ts';
import { mediaTypeOf } from './student/shown-kinds.ts';
import { StudentView } from './student/student.tsx';

// With none, a browser asks the server for one.
const ICON = `<link rel="icon" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Crect width='16' height='16' rx='4' fill='%233454c5'/%3E%3Cpath d='M4 8l3 3 5-6' fill='none' stroke='white' stroke-width='2'/%3E%3C/svg%3E">`;

export function readAsset(name: 'page.css' | 'browser.js' | 'review.css' | 'review.js'): string {
  return readFileSync(inDist(`pages/${name}`), 'utf8');
}

/** Each is one file, with its images inside it. `folder` is the output folder. */
export function feedbackPages({ specs }: Results, folder: string): (result: Result) => string {
  const css = readAsset('page.css');
  const page: Page = {
    reader: 'student',
    specs,
    imageUrl(file) {
      const bytes = shownBytes(folder, file);
      return bytes && `data:${mediaTypeOf(file)};base64,${bytes.toString('base64')}`;
    },
    textOf: (file) => shownText(folder, file),
  };
  return (result) => {
    const body = renderToString(
      <PageContext.Provider value={page}>
        <main>
          <StudentView result={result} />
        </main>
      </PageContext.Provider>,
    );
    return `${pageStart(`${result.spec}: ${result.submission?.name}`, css, 'img-src data:')}${body}</body></html>\n`;
  };
}

/** The browser draws it from the data. Where scripts are off, the charts are still there. */
export function* indexPage(results: Results, folder: string): Generator<string> {
  const script = readAsset('browser.js');
  const data = classData(results, folder);
  const policy = `img-src 'self' file: data:; ${scriptPolicy(script)}`;
  yield pageStart(`${results.specs[0]?.name}: class report`, readAsset('page.css'), policy);
  yield renderToString(
    <noscript>
      <main>
        <p class="note warn">
          The students and their mistakes are shown only where scripts may run. grades.csv has every score.
        </p>
        <Charts results={results.results} />
      </main>
    </noscript>,
  );
  yield '<div id="root"></div><script type="application/json" id="class">';
  yield* packClass(data);
  yield `</script>\n<script>${script}</script></body></html>\n`;
}

export function scriptPolicy(script: string): string {
  return `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
}

/** All up to the body's content. `allowed` is what the page may load. */
export function pageStart(title: string, css: string, allowed: string): string {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'; ${allowed}">
${ICON}${renderToString(<title>{visible(title)}</title>)}<style>${css}</style></head><body>`;
}
