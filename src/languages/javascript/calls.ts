import { type CallAdapter, HARNESS_FOLDER, isStatement, runnerText } from '../call-adapter.ts';

export const javascriptCalls: CallAdapter = {
  notation: { hasBareKeys: true },
  hasSemicolons: true,
  programs: () => ['node'],

  harness({ module, cases }) {
    const runners = ['nim-main.cjs', 'nim-loader.cjs', 'nim-report.cjs', 'nim-statements.cjs', 'acorn.cjs'].map(
      (name) => [`${HARNESS_FOLDER}/${name}`, runnerText(name)],
    );
    const job = {
      module,
      cases: cases.map((calls) => calls.map((code) => ({ code, isStatement: isStatement(code ?? '') }))),
    };
    return {
      files: { ...Object.fromEntries(runners), [`${HARNESS_FOLDER}/job.json`]: JSON.stringify(job) },
      command: ['node', `${HARNESS_FOLDER}/nim-main.cjs`],
    };
  },

  missingName: (message) => /(\w+) is not (?:defined|a function|a constructor)$/.exec(message)?.[1],
};
