// A submission's files, each read and parsed once, and which of them each part of a check looks at.

import { basename, extname } from 'pathe';
import type { NamedFile } from '../base/disk/files.ts';
import { isAskedFor } from '../base/disk/globs.ts';
import { once } from '../base/once.ts';
import { decodeText } from '../base/text/encoding.ts';
import { sizeInWords } from '../base/text/words.ts';
import { C_OR_CPP } from '../languages/c/endings.ts';
import { LANGUAGES, languageAmong, languageOf } from '../languages/index.ts';
import type { Language } from '../languages/language.ts';
import type { NamedTree } from '../languages/tree.ts';
import type { Finding } from '../results/types.ts';
import { hasOwnCode } from './apply-rules.ts';
import { type Check, needsParseTree, type SourceFile } from './check.ts';
import type { Checker } from './checker.ts';
import { canRead, patternsOf } from './files.ts';
import { asCells, isProse } from './notebooks.ts';
import { sourceFile } from './starter.ts';
import { type Folder, isCommanded, loadsByName, usedBy } from './used-files.ts';

export interface ParsedFile extends SourceFile {
  name: string;
  language: Language | undefined;
  view: NamedTree | undefined;
  hasCode: boolean;
}

export interface Chosen {
  /** Those that the check is pointed at, to which its rules apply. */
  asked: ParsedFile[];
  /** The student's source that is used, to which its bans and requirements apply. */
  used: ParsedFile[];
}

const MAX_CHECKED_BYTES = 512 * 1024;

export class Sources {
  private readonly parsed = new Map<string, ParsedFile>();
  private readonly teachers = new Map<string, NamedTree | undefined>();
  private readonly linesIn = once((file: NamedFile) => {
    const { name } = file;
    const { starter, provided, bytesOf } = this.checker;
    const others = this.files.map((each) => each.name).filter((each) => each !== name);
    const origins = [...starter, ...provided.filter((each) => basename(each.name) === basename(name))];
    const mistakes = this.inCells.flatMap((each) => (each.file === name ? (each.line ?? []) : []));
    return asCells(sourceFile({ name, text: decodeText(bytesOf(file)) }, origins, others), mistakes);
  });

  constructor(
    private readonly checker: Checker,
    private readonly files: readonly NamedFile[],
    /** The syntax errors of notebooks. */
    private readonly inCells: readonly Finding[],
  ) {}

  matching(check: Check): NamedFile[] {
    const patterns = patternsOf(check, this.checker.required);
    return this.files.filter(
      ({ name }) => patterns.includes(name) || (isAskedFor(name, patterns) && !this.isReplaced(name)),
    );
  }

  /** Throws if there is too much to read. */
  async chosenBy(check: Check): Promise<Chosen> {
    const files = this.matching(check).filter(({ name }) => canRead(check, name));
    this.refuseTooMuch(files);
    const isWanted = (name: string) =>
      needsParseTree(check) || this.checker.interpreted.some((each) => each === languageOf(name));
    const asked: ParsedFile[] = [];
    for (const file of files)
      asked.push(await this.read(file, isWanted(file.name) ? this.languageOf(file.name) : undefined));
    if (!needsParseTree(check) || asked.length === 0) return { asked, used: asked };

    const start = this.startOf(check, asked);
    let names = await usedBy(start, this.folder());
    // Where the source does not show how the student's files are reached, all that are asked for count.
    const trees = [...names].flatMap((name) => this.parsed.get(name)?.view ?? this.teachers.get(name) ?? []);
    if (trees.some(loadsByName) || !asked.some(({ name }) => names.has(name))) {
      names = await usedBy([...start, ...asked.map(({ name }) => name)], this.folder());
    }
    const isOwn = ({ name }: NamedFile) => files.some((file) => file.name === name) || !this.isAnothers(name, check);
    const used = this.files.filter((file) => names.has(file.name) && isOwn(file));
    this.refuseTooMuch(used);
    return { asked, used: used.flatMap(({ name }) => this.parsed.get(name) ?? []).filter(({ view }) => view) };
  }

  /** For a linter, which may read any file. */
  isGiven(name: string, line: number): boolean {
    const file = this.isReplaced(name) ? undefined : this.files.find((each) => each.name === name);
    return !file || this.linesIn(file).isGiven(line) || isProse(this.linesIn(file), line);
  }

  /** Trees are outside the garbage collector's reach. */
  close(): void {
    const views = [...this.parsed.values()].map(({ view }) => view);
    for (const view of [...views, ...this.teachers.values()]) view?.root.tree.delete();
  }

  /** Where the program begins. Once a command names its script, what only a glob takes in may be just lying there. */
  private startOf(check: Check, asked: readonly ParsedFile[]): string[] {
    const { required, words, modules, called, provided } = this.checker;
    const names = asked.map(({ name }) => name);
    if (check.files.length > 0) return names;
    const commanded = this.folder().names.filter((name) => languageOf(name) && isCommanded(name, words));
    const begins = (name: string) =>
      !C_OR_CPP.test(name) && commanded.some((each) => languageOf(each) === languageOf(name));
    const needed = names.filter(
      (name) => required.includes(name) || called.includes(basename(name, extname(name))) || !begins(name),
    );
    return [...needed, ...commanded, ...modules, ...provided.map(({ name }) => name)];
  }

  /** The teacher's file takes its place in every run. */
  private isReplaced(name: string): boolean {
    return this.checker.given.some((each) => each.name === name);
  }

  /** It is the teacher's, or the check names its files and the assignment names this one too. */
  private isAnothers(name: string, check: Check): boolean {
    const { required, starter } = this.checker;
    const isNamed = required.includes(name) || starter.some((each) => basename(each.name) === basename(name));
    return this.isReplaced(name) || (check.files.length > 0 && isNamed);
  }

  private folder(): Folder {
    const { provided, words } = this.checker;
    const open = async (name: string, user?: NamedTree) => {
      const isIncluded = user?.grammar.sharesNames && !languageOf(name);
      const language = isIncluded ? LANGUAGES.find(({ grammar }) => grammar === user.grammar) : this.languageOf(name);
      const file = this.isReplaced(name) ? undefined : this.files.find((each) => each.name === name);
      const text = provided.find((each) => each.name === name)?.text;
      if (!language) return undefined;
      if (file)
        return this.checker.sizeOf(file) > MAX_CHECKED_BYTES ? undefined : (await this.read(file, language)).view;
      if (text !== undefined && !this.teachers.has(name))
        this.teachers.set(name, await this.parse(name, text.split('\n'), language));
      return this.teachers.get(name);
    };
    return { names: [...new Set([...this.files, ...provided].map(({ name }) => name))], words, open };
  }

  private async read(file: NamedFile, language: Language | undefined): Promise<ParsedFile> {
    const { name } = file;
    const known = this.parsed.get(name);
    if (known && (known.view || !language)) return known;
    const source = this.linesIn(file);
    const view = language && (await this.parse(name, source.lines, language));
    const parsed = { name, ...source, language, view, hasCode: hasOwnCode(source, view) };
    this.parsed.set(name, parsed);
    return parsed;
  }

  private async parse(name: string, lines: readonly string[], language: Language): Promise<NamedTree> {
    const parser = await this.checker.loadParser(language);
    // The grammar of C stumbles on spaces that end a directive, and on a last line with no newline.
    return { name, ...parser.view(parser.parse(lines.map((line) => `${line.trimEnd()}\n`).join(''))) };
  }

  private languageOf(name: string): Language | undefined {
    const company = [...this.files, ...this.checker.given].map((file) => file.name);
    return languageAmong(name, company);
  }

  private refuseTooMuch(files: readonly NamedFile[]): void {
    if (files.reduce((sum, file) => sum + this.checker.sizeOf(file), 0) > MAX_CHECKED_BYTES) {
      throw new Error(`it is larger than ${sizeInWords(MAX_CHECKED_BYTES)}`);
    }
  }
}
