import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { writeAtomically } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { KIT_TOOL_FOLDER } from '../base/kit.ts';
import { UserError } from '../base/user-error.ts';
import type { Host } from '../run/host.ts';
import type { Spec } from '../spec/types.ts';
import { kitFiles } from './kit-files.ts';
import { kitCommands, kitGuide, kitScript, PAGE_NAME } from './kit-texts.ts';
import type { CheckPage } from './page/page.ts';
import { toolFiles } from './tool-files.ts';

/** Writes what students need to check their own work. Gives the commands that they can run in that folder. */
export async function writeStudentKit(
  spec: Spec,
  folder: string,
  host: Host,
  { withPage = true } = {},
): Promise<{ own: string; installed: string; page: CheckPage | undefined }> {
  // A file from an earlier export may be of a case that has since been hidden.
  if (existsSync(folder) && attempt(() => readdirSync(folder).length) !== 0) {
    throw new UserError(`${displayPath(folder)} is not empty. Remove it, or choose another folder with --out.`);
  }
  const files = await kitFiles(spec, host);
  const [specName = ''] = files.keys();
  const page = withPage ? await pageOf(spec, files, host) : undefined;
  if (page && 'html' in page)
    files.set(PAGE_NAME, page.html).set('README.txt', kitGuide(spec, specName, { hasPage: true }));
  for (const [name, content] of toolFiles(spec).set('index.js', kitScript(spec, specName))) {
    files.set(`${KIT_TOOL_FOLDER}/${name}`, content);
  }
  for (const [name, content] of files) writeAtomically(join(folder, name), content, { durable: false });
  return { ...kitCommands(spec, specName), page };
}

/** The page is made from the kit's files, so it can hold nothing that a kit would not. */
export async function checkPage(spec: Spec, host: Host): Promise<CheckPage> {
  return pageOf(spec, await kitFiles(spec, host), host);
}

/** Loaded only now, so that the other exports start without it. */
async function pageOf(spec: Spec, kit: Map<string, string | Buffer>, host: Host): Promise<CheckPage> {
  return (await import('./page/page.ts')).pageOf(spec, kit, host);
}
