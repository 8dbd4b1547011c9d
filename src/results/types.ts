// Outcomes, which are stored, and the results that every report is drawn from. docs/json.md describes those for users.

export type { Difference } from '../compare/compare.ts';
export type { Tampering } from '../notices/about-tampering.ts';
export type * from './types/class.ts';
export * from './types/outcome.ts';
export type * from './types/result.ts';
export type * from './types/similarity.ts';
export type * from './types/spec-record.ts';
export type * from './types/submission.ts';
