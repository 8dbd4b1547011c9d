// Puts a script in the place of each notebook that is the student's work, so that nothing later needs to know of them.

import { readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { NamedFile } from '../../base/disk/files.ts';
import { isAskedFor } from '../../base/disk/globs.ts';
import { isNotebookName, scriptName } from '../../base/disk/notebook-names.ts';
import { once } from '../../base/once.ts';
import { decodeText } from '../../base/text/encoding.ts';
import { isNotebook, scriptFrom } from '../../languages/python/notebook/convert.ts';
import { hasWord, imports, sourceText } from '../../languages/uses.ts';
import type { Unreadable } from '../../notices/about-notebooks.ts';

export interface NotebookRules {
  /** The names and globs that a submission must hold, as the spec has them. */
  required: readonly string[];
  /** The spec's commands, modules and tests, as text. A notebook that they name is one that a tool is to open. */
  commands: string;
}

/** `script` is the name under which it would have been run. */
export type UnreadableNotebook = Unreadable & { file: string; script: string };

/** `ownName` gives the name under which a file was handed in. */
export function withScripts(
  files: readonly NamedFile[],
  { required, commands }: NotebookRules,
  spare: () => string,
  ownName = (file: NamedFile) => file.name,
): { files: NamedFile[]; unreadable: UnreadableNotebook[] } {
  const python = files.filter(({ name }) => scriptName(name).endsWith('.py'));
  const hasScripts = python.some(({ name }) => !isNotebookName(name) && isAskedFor(name, required));
  const textOf = once(sourceText);
  const isWork = (file: NamedFile) => {
    const { name } = file;
    const script = scriptName(name);
    if (script === name) return true;
    if (files.some((other) => other.name === script)) return false;
    if (required.length > 0 && isAskedFor(name, required)) return true;
    if (hasWord(commands, script) || (!hasScripts && required.length > 0 && isAskedFor(script, required))) return true;
    return python.some((user) => user !== file && imports(user.name, textOf(user), script));
  };
  const unreadable: UnreadableNotebook[] = [];
  const converted = files.flatMap((file) => {
    if (!python.includes(file) || !isWork(file)) return file;
    const [name, own] = [scriptName(file.name), posix.basename(ownName(file))];
    const isOpened = name !== file.name && /\.ipynb/i.test(commands);
    const kept = isOpened ? [file] : [];
    const text = decodeText(readFileSync(file.path));
    if (!isNotebook(own, text)) return [...kept, { ...file, name }];
    const script = scriptFrom(own, text);
    if (typeof script !== 'string') {
      // The teacher's tool may read what we cannot.
      if (isOpened) return file;
      unreadable.push({ ...script, file: own, script: name });
      return [];
    }
    const path = spare();
    writeFileSync(path, script);
    return [...kept, { name, path }];
  });
  return { files: converted, unreadable };
}
