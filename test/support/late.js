import { parseSpec } from '../../src/spec/load.ts';

export const policy = (keys) => parseSpec(`late: { ${keys} }\ncases: [{ name: a, exit: 0 }]`, '/lab.yaml').late;
export const DUE = 'due: 2026-03-09T23:59:00-05:00';
export const DAILY = `${DUE}, penalty: 10%, per: day, grace: 10m`;
export const at = (submittedAt) => ({ submittedAt });
export const handedIn = (work, submission) => ({ ...work, submission: { ...work.submission, ...submission } });
