// NumPy's arrays and pandas's tables, as the calls that would make them:
//
//   array([[1, 2], [3, 4]])   array([0.1], dtype=float32)   np.float32(0.1)
//   pd.Series([1, 2], index=['a', 'b'])   pd.DataFrame({'x': [1, 2]}, index=['a', 'b'])
//
// With no `index`, the rows are numbered from 0.
import type { Value } from './literal.ts';

export const ARRAY_MAKER = /(?:(?:np\.)?(array)|np\.(float\d+|u?int\d+|str_|bool_)|pd\.(Series|DataFrame))\(/y;

/** Undefined if the arguments are not of the forms above. */
export function madeBy(maker: string, data: Value, named: ReadonlyMap<string, Value>, text: string): Value | undefined {
  const dtype = named.get('dtype')?.text ?? maker;
  if (maker === 'array') {
    const hasDecimals = leavesOf(data).some((leaf) => leaf.type === 'number' && leaf.kind === 'decimal');
    const items = itemsOf(dtype === 'object' ? data : asType(data, dtype, hasDecimals));
    return items && { type: 'array', text, items };
  }
  if (maker !== 'Series' && maker !== 'DataFrame') return { ...asType(data, dtype, false), text };
  const entries: [Value | undefined, Value][] = data.type === 'map' ? data.entries : [[undefined, data]];
  const columns = entries.flatMap(([name, column]) => {
    const cells = itemsOf(column);
    return cells && (name === undefined) === (maker === 'Series') ? [{ name, cells }] : [];
  });
  if (columns.length < entries.length) return undefined;
  const numbered = columns[0]?.cells.map(
    (_, row): Value => ({ type: 'number', kind: 'whole', text: String(row), content: String(row) }),
  );
  const rows = itemsOf(named.get('index')) ?? numbered ?? [];
  if (columns.some(({ cells }) => cells.length !== rows.length)) return undefined;
  return { type: maker === 'Series' ? 'series' : 'table', text, rows, columns };
}

/** All within a value that holds no other, or else the value itself. */
export function leavesOf(value: Value): Value[] {
  if (value.type === 'map') return value.entries.flat().flatMap(leavesOf);
  if ('columns' in value) return [...value.rows, ...value.columns.flatMap(({ cells }) => cells)].flatMap(leavesOf);
  return 'items' in value ? value.items.flatMap(leavesOf) : [value];
}

function itemsOf(value: Value | undefined): Value[] | undefined {
  return value?.type === 'list' || value?.type === 'array' ? value.items : undefined;
}

/** One decimal in an array makes decimals of all its numbers. */
function asType(value: Value, dtype: string, hasDecimals: boolean): Value {
  if (value.type === 'list') return { ...value, items: value.items.map((item) => asType(item, dtype, hasDecimals)) };
  if (value.type !== 'number' || !(hasDecimals || dtype.includes('float'))) return value;
  return { ...value, kind: 'decimal', isSingle: /float(?:16|32)/.test(dtype) };
}
