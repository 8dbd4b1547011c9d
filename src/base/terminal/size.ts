export interface TerminalSize {
  columns: number;
  rows: number;
}

export const USUAL_SIZE: TerminalSize = { columns: 80, rows: 24 };

export function sizeAsWritten({ columns, rows }: TerminalSize): string {
  return `${columns}x${rows}`;
}
