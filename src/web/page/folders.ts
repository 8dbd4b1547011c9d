// The files in what was chosen or dropped. As at the command line, a lone folder is the top, and no part of any name.
import { isJunk, SUBMISSION_LIMITS } from '../../lms/download/entry.ts';

export type Given = readonly [name: string, file: File];

/** A file or a folder, in either of the two forms that browsers give. */
interface Item {
  name: string;
  open(): Promise<File | Item[]>;
}

export function chosenFiles(files: Iterable<File>): Given[] {
  const given = [...files].map((file): Given => [file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name, file]);
  return given.filter(([name]) => !isJunk(name));
}

/** It must be called during the event. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Given[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenFiles(files);
  // In a page that was opened from a file, Chromium cannot read entries. Firefox and Safari have no handles.
  const handles = [...items].flatMap(
    (item) => (item as { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> }).getAsFileSystemHandle?.() ?? [],
  );
  const dropped =
    handles.length > 0
      ? (await Promise.all(handles)).flatMap((each) => (each ? ofHandle(each) : []))
      : entries.map(ofEntry);
  const queue = dropped.map((item) => ({ item, name: dropped.length === 1 ? '' : item.name }));
  const given: Given[] = [];
  for (const { item, name } of queue) {
    if (given.length > SUBMISSION_LIMITS.entries) break;
    if (isJunk(name)) continue;
    const content = await item.open();
    if (content instanceof File) given.push([name, content]);
    else queue.push(...content.map((child) => ({ item: child, name: name ? `${name}/${child.name}` : child.name })));
  }
  return given;
}

function ofHandle(handle: FileSystemHandle): Item {
  const open = async () => {
    if (handle instanceof FileSystemFileHandle) return handle.getFile();
    const children: Item[] = [];
    for await (const child of (handle as FileSystemDirectoryHandle).values()) children.push(ofHandle(child));
    return children;
  };
  return { name: handle.name, open };
}

function ofEntry(entry: FileSystemEntry): Item {
  const open = async () => {
    if (entry.isFile) return new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const more = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    const children: Item[] = [];
    for (let some = await more(); some.length > 0; some = await more()) children.push(...some.map(ofEntry));
    return children;
  };
  return { name: entry.name, open };
}
