// HTML from templates in which every value is text, unless it is itself HTML from such a template.

export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

export function html(template: TemplateStringsArray, ...values: Content[]): Html {
  let source = template[0] ?? '';
  for (let index = 0; index < values.length; index++) source += sourceOf(values[index]) + template[index + 1];
  return new Html(source);
}

function sourceOf(content: Content): string {
  if (content instanceof Html) return content.source;
  if (typeof content === 'string') return content.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
  if (typeof content === 'number') return String(content);
  return content ? content.map(sourceOf).join('') : '';
}
