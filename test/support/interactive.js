import { folder, nim, read } from './nim.js';

export const SPEC = `cases:
  - name: text
    run: seq 30
    expect: old # why
  - name: status
    steps:
      - run: echo a; exit 3
        expect: |
          z
      - { run: exit 0, exit: 1 }
`;

export const answering = async (input, spec = SPEC) => {
  const cwd = folder({ 'specs/a.yaml': spec });
  return { ...(await nim(['test', '--interactive'], { cwd, input })), spec: read(cwd, 'specs/a.yaml') };
};
