import { styleText } from 'node:util';

export type Paint = (style: 'bold' | 'dim' | 'inverse' | 'red' | 'green' | 'yellow' | 'cyan', text: string) => string;

/** Colour only ever repeats what the words and signs already say. */
export function painter(colour: boolean): Paint {
  return (style, text) => (colour && text !== '' ? styleText(style, text, { validateStream: false }) : text);
}
