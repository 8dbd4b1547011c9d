// What `nm` and the linker say of symbols. All are spelt as in the source, such as `Dog::bark(int) const`.

export interface Symbols {
  needs: Set<string>;
  /** Those that no other file of a program may define too. */
  defines: Set<string>;
  /** Those that others may, such as inline functions. */
  shares: Set<string>;
}

export interface SymbolName {
  name: string;
  /** Its class or namespace. */
  owner: string | undefined;
}

/** From the output of `nm -g -C`. */
export function symbolsIn(listing: string): Symbols {
  const rows = [...listing.matchAll(/^[\da-f ]{8,} (\w) (.+?)\r?$/gm)];
  const ofType = (types: RegExp) =>
    new Set(rows.flatMap(([, type = '', symbol = '']) => (types.test(type) ? withoutPrefix(symbol) : [])));
  // A common symbol (C) takes its value from the file that gives it one.
  return { needs: ofType(/[UC]/), defines: ofType(/[ABDGRST]/), shares: ofType(/[VWu]/) };
}

export function nameOfSymbol(symbol: string): SymbolName {
  let bare = symbol.replace(/\(anonymous namespace\)::|\[abi:\w+\]/g, '').replace(/(?<=\boperator)\b.*|\(.*/, '');
  while (/<[^<>]*>/.test(bare)) bare = bare.replace(/<[^<>]*>/g, '');
  const [name = '', owner] = (bare.split(' ').at(-1) ?? '').replace('~', '').split('::').reverse();
  return { name, owner };
}

interface Undefined extends SymbolName {
  symbol: string;
  /** The function that refers to it, and the file and line, where the linker gives them. */
  user: SymbolName | undefined;
  place: string;
}

/** From the log of GNU's linker, LLVM's or Apple's. */
export function undefinedIn(log: string): Undefined[] {
  const said =
    /n function [`'‘](.+)['’]:|^(.*)undefined reference to [`'‘](.+)['’]|undefined symbol: (.+)|^ +"(.+)", referenced from/gm;
  let user: SymbolName | undefined;
  return [...log.matchAll(said)].flatMap(([, inside, place = '', ...spellings]) => {
    if (inside) user = nameOfSymbol(inside);
    const symbol = withoutPrefix(spellings.find(Boolean) ?? '');
    return inside ? [] : { ...nameOfSymbol(symbol), symbol, user, place };
  });
}

/** On macOS, the symbol of `add` is `_add`. */
function withoutPrefix(symbol: string): string {
  return process.platform === 'darwin' ? symbol.replace(/^_/, '') : symbol;
}
