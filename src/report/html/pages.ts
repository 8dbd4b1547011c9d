// Whole pages. Each is one file that loads nothing, and whose policy lets no script run but our own.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../base/package.ts';
import { visible } from '../../base/visible.ts';
import type { Result, Results } from '../../results/types.ts';
import { toJson } from '../json.ts';
import { Html, html } from './html.ts';
import { overview } from './overview.ts';
import { studentView } from './student.ts';

export function readAsset(name: 'page.css' | 'browser.js'): string {
  return readFileSync(join(packageRoot(), 'dist', name), 'utf8');
}

export function feedbackPages(results: Results, css: string): (result: Result) => string {
  const drawn = new Map<string, Html>();
  return (result) =>
    `${head(`${result.spec}: ${result.submission?.name}`, css)}<main>${studentView(result, results, 'student', drawn).source}</main></body></html>\n`;
}

/** A student is drawn only when opened, from JSON that is parsed only then. Outcomes that many share are stored once. */
export function* indexPage(results: Results, css: string): Generator<string> {
  const script = readAsset('browser.js');
  const data = (id: string, json: string) => `<script type="application/json" id="${id}">${json}</script>\n`;
  yield head(`${results.specs[0]?.name}: class report`, css, script);
  yield `<main id="overview">${overview(results).source}</main><main id="student" hidden></main>\n`;
  yield data('shared', toJson({ specs: results.specs, count: results.results.length }));
  const numbers = new Map<string, number>();
  for (const [index, result] of results.results.entries()) {
    let fresh = '';
    const cases = result.cases.map((each) => {
      const json = JSON.stringify(each);
      const number = numbers.get(json) ?? numbers.size;
      if (!numbers.has(json)) fresh += data(`case-${number}`, toJson(each));
      numbers.set(json, number);
      return number;
    });
    yield fresh + data(`result-${index}`, toJson({ ...result, cases }));
  }
  yield `<script>${script}</script></body></html>\n`;
}

function head(title: string, css: string, script?: string): string {
  const scripts =
    script === undefined ? '' : `; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${scripts}">
<title>${visible(title)}</title><style>${new Html(css)}</style></head><body>`.source;
}
