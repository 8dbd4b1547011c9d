// A check as a spec declares it, what a rule works on, and the outcome of what it finds.
import type { Command } from '../base/command.ts';
import type { Construct } from '../languages/constructs.ts';
import type { Notebook } from '../languages/python/notebook/cells.ts';
import type { CheckOutcome, Finding } from '../results/types.ts';

const MAX_FINDINGS = 50;

export const TEXT_RULES = ['personal-information', 'line-length'] as const;
export const TREE_RULES = [
  'one-statement',
  'section-order',
  'header',
  'comments',
  'documented-functions',
  'names',
  'constants',
] as const;

export type RuleName = (typeof TEXT_RULES)[number] | (typeof TREE_RULES)[number];

export const NAMINGS = ['snake_case', 'camelCase'] as const;
export type Naming = (typeof NAMINGS)[number];

/** For a finding that decides the check, and that the source does not settle. */
export const UNSURE = { review: true, unsure: true } as const;

export interface Check {
  name: string;
  /** Earned when nothing is found for certain. */
  points: number;
  /** Taken off when something is. */
  penalty: number;
  /** Names or globs. By default, the source files among those that a submission must hold. */
  files: string[];
  rules: RuleName[];
  maxLineLength: number;
  /** Any one of these names the assignment in a header. */
  mentions: string[];
  forbid: Construct[];
  forbidImports: string[];
  forbidCalls: string[];
  require?: Construct[] | undefined;
  requireCalls?: string[] | undefined;
  /** A tree-sitter query, whose matches are findings. */
  query?: string | undefined;
  naming?: Naming | undefined;
  /** The only function to look at. */
  within?: string | undefined;
  run?: Command | undefined;
  manual: boolean;
}

export interface Identity {
  id: string;
  name: string;
  aliases?: string[] | undefined;
}

/** What a rule knows beside the source. */
export interface Context {
  student?: Identity | undefined;
  /** The names that the assignment gives. */
  dictated: ReadonlySet<string>;
}

export interface SourceFile {
  lines: string[];
  /** Whether a line, counted from 1, is the starter's, and so neither earns nor loses. */
  isGiven(line: number): boolean;
  notebook?: Notebook | undefined;
}

export interface RuleFinding {
  line: number;
  message: string;
  /** Only an estimate, which deducts nothing by itself. */
  review?: boolean;
  unsure?: boolean;
  /** It is about something that is absent, so it stands even on a line of the starter. */
  absence?: boolean;
}

export function needsParseTree(check: Check): boolean {
  const { rules, naming, within } = check;
  return forbidsAnything(check) || requiresAnything(check) || rules.some(isTreeRule) || Boolean(naming ?? within);
}

export function isTreeRule(rule: RuleName): rule is (typeof TREE_RULES)[number] {
  return TREE_RULES.some((each) => each === rule);
}

export function forbidsAnything({ forbid, forbidImports, forbidCalls, query }: Check): boolean {
  return forbid.length + forbidImports.length + forbidCalls.length > 0 || query !== undefined;
}

export function requiresAnything({ require = [], requireCalls = [] }: Check): boolean {
  return require.length + requireCalls.length > 0;
}

/** A check is met unless something is found for certain. One with no price only flags what it finds. */
export function judgeFindings(check: Check, findings: Finding[]): CheckOutcome {
  const isFree = check.points === 0 && check.penalty === 0;
  const weighed = isFree ? findings.map((finding) => ({ ...finding, review: true })) : findings;
  const isMet = weighed.every(({ review }) => review);
  // Where it cannot change the score, nobody need be asked.
  const asked = isMet && !isFree ? weighed : weighed.map(({ unsure, ...finding }) => finding);
  return checkOutcome(check, isMet ? 'met' : 'not-met', asked);
}

export function checkOutcome({ name }: Check, state: CheckOutcome['state'], findings: Finding[] = []): CheckOutcome {
  const rank = ({ review = false, unsure = false }: Finding) => 2 * Number(review) - Number(unsure);
  const certainFirst = findings.toSorted((a, b) => rank(a) - rank(b));
  return { name, state, findings: certainFirst.slice(0, MAX_FINDINGS) };
}

export function aboutAll(message: string): Finding {
  return { file: '', line: null, message };
}
