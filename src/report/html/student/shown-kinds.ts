const MEDIA_TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  svg: 'image/svg+xml',
  txt: 'text/plain; charset=utf-8',
  bin: 'application/octet-stream',
};

/** Undefined for any path that is not one of our copies in `shown/`. */
export function mediaTypeOf(file: string): string | undefined {
  const [, extension = ''] = /^shown\/[\w-]+\.(\w{3})$/.exec(file) ?? [];
  return MEDIA_TYPES[extension];
}

export function shownKind(file: string): 'image' | 'text' | 'download' | undefined {
  const type = mediaTypeOf(file);
  if (!type) return undefined;
  if (type.startsWith('image/')) return 'image';
  return type.startsWith('text/') ? 'text' : 'download';
}
