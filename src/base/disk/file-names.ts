// Names that a system's disks can hold. Windows forbids some, and it and macOS take `A.py` and `a.py` for one file.
import { posix } from 'node:path';

const FORBIDDEN = /[<>:"|?*\\\p{Cc}]|[. ]$/gu;
const DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|com[\d¹²³]|lpt[\d¹²³])(?= *(?:\.|$))/i;

/** One part of a path, changed as little as Windows needs. */
export function windowsName(name: string): string {
  return name.replace(FORBIDDEN, '_').replace(DEVICE, '$&_');
}

/** Equal for two names that `platform` takes for one file. */
export function nameKey(name: string, platform: NodeJS.Platform = process.platform): string {
  return platform === 'win32' || platform === 'darwin' ? name.normalize().toLowerCase() : name;
}

/** Gives each relative path one that `platform` can hold beside all that were given before it. */
export function namer(platform: NodeJS.Platform): (name: string) => string {
  const taken = new Map<string, 'file' | 'folder'>();
  return (name) => {
    const parts = name.split('/').map((part) => (platform === 'win32' ? windowsName(part) : part));
    return parts.reduce((folder, part, index) => {
      const kind = index === parts.length - 1 ? 'file' : 'folder';
      const isFree = (path: string) => {
        const holder = taken.get(nameKey(path, platform));
        return holder === undefined || (holder === 'folder' && kind === 'folder');
      };
      const { name: stem, ext } = posix.parse(part);
      let path = posix.join(folder, part);
      for (let copy = 2; !isFree(path); copy++) path = posix.join(folder, `${stem} (${copy})${ext}`);
      taken.set(nameKey(path, platform), kind);
      return path;
    }, '');
  };
}
