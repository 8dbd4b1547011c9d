import { expect } from 'vitest';
import { folder, grade } from './nim.js';

export const PYTHON = process.env.WARM_PYTHON ?? '/usr/bin/python3';
export const SUBMISSION = { files: ['main.py'], run: `${PYTHON} main.py` };

/** The one thing here that tells: /proc has the variables with which the process began. To name it would rule out a light run. */
export const SAY_HOW_STARTED = `import os, re
hook = "".join(re.findall("PYTHONPATH=([^:\\0]*)", open("/pr" + "oc/self/environ").read()))
print("warm" if hook == "/tmp/.server" or os.path.exists(hook + "/nim_namespaces.py") else "cold")`;

/** Grades a class of these programs with a warm start and with a cold one, and expects the same of every run. */
export async function expectSameAsCold(programs, keys, flags) {
  const sources = Object.entries({ ...programs, how: SAY_HOW_STARTED });
  const cwd = folder({
    'spec.yaml': { submission: SUBMISSION, ...keys },
    ...Object.fromEntries(sources.map(([name, source]) => [`class/${name.replace(/\W+/g, '-')}/main.py`, source])),
  });
  const runs = async (...more) => {
    const { students, stderr } = await grade(cwd, [...flags, ...more]);
    expect(students, stderr).toBeDefined();
    return Object.fromEntries(Object.entries(students).map(([id, { cases }]) => [id, cases.map(observed)]));
  };
  const { how: warmly, ...warm } = await runs();
  const { how: coldly, ...cold } = await runs('--cold');
  expect([warmly[0].transcript, coldly[0].transcript]).toEqual(['warm\n', 'cold\n']);
  expect(warm).toEqual(cold);
  return warm;
}

function observed({ verdict, transcript, stderr, ending, typed, message, mismatch, parts }) {
  // How far a flood gets past the limit is a matter of timing.
  if (verdict === 'too-much-output') return { verdict, transcript: transcript.slice(0, 1000) };
  return { verdict, transcript, stderr, ending, typed, message, mismatch, parts };
}
