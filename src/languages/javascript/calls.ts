import { type CallAdapter, HARNESS_FOLDER, isStatement } from '../call-adapter.ts';

export const javascriptCalls: CallAdapter = {
  notation: { hasBareKeys: true },
  hasSemicolons: true,
  programs: () => ['node'],

  harness({ module, cases }) {
    const job = {
      module,
      cases: cases.map((calls) => calls.map((code) => ({ code, isStatement: isStatement(code ?? '') }))),
    };
    return {
      runners: ['nim-main.cjs', 'nim-loader.cjs', 'nim-report.cjs', 'nim-statements.cjs', 'acorn.cjs'],
      files: { [`${HARNESS_FOLDER}/job.json`]: JSON.stringify(job) },
      command: ['node', `${HARNESS_FOLDER}/nim-main.cjs`],
    };
  },

  missingName: (message) => /(\w+) is not (?:defined|a function|a constructor)$/.exec(message)?.[1],
};
