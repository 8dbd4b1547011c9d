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
      runners: [
        'nim-main.cjs',
        'nim-loader.cjs',
        'nim-report.cjs',
        'nim-statements.cjs',
        'nim-variables.cjs',
        'acorn.cjs',
      ],
      files: { [`${HARNESS_FOLDER}/job.json`]: JSON.stringify(job) },
      command: ['node', `${HARNESS_FOLDER}/nim-main.cjs`],
    };
  },

  functionsIn: (source) =>
    source.match(
      /(?<=^(?:export +)?(?:(?:async +)?function[ *]+|(?:const|let|var) +(?=\w+ *=.*(?:=>|function))))\w+/gm,
    ) ?? [],
  mayDefine: (source, name) =>
    new RegExp(
      String.raw`^(?!\s*//).*(?:\b(?:function|class|as)[\s*]+${name}\b|\b${name}\s*(?:=(?!=)|:|\([^()]*\)\s*\{))`,
      'm',
    ).test(source),
  missingName: (message) => /(\w+) is not (?:defined|a function|a constructor)$/.exec(message)?.[1],
};
