/** A notebook's JSON. A string is a code cell, and `{ markdown }` or `{ raw }` is text. */
export function notebook(cells, { outputs = [], language = 'python' } = {}) {
  const cellOf = (cell) => {
    const [[type, text]] = typeof cell === 'string' ? [['code', cell]] : Object.entries(cell);
    const source = text.split(/(?<=\n)/);
    return { cell_type: type, metadata: {}, source, ...(type === 'code' && { execution_count: 1, outputs }) };
  };
  const metadata = { kernelspec: { name: 'kernel', language } };
  return JSON.stringify({ cells: cells.map(cellOf), metadata, nbformat: 4, nbformat_minor: 4 }, null, 1);
}
