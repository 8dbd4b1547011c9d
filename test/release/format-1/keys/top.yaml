# Every key that may stand at the top, and every key of a check.
name: Keys at the top
program: [sh, -c, "true"]
submission:
  files: [main.py, "*.txt"]
  build: [sh, -c, "true"]
  run: sh main.sh
starter: data/starter.txt
explore:
  answers:
    "Again? (y/n)": [y, n]
    "Size:": 007
points: 2.5
layout-credit: 0.25
args: [--fast, 1.50]
env: { MODE: no, EMPTY: "" }
exit: any
end: exit
io: pipe
files: [data]
writes: { log.txt: "started\n" }
stderr: { file: data/crlf.txt }
hidden: yes
hint: Read the handout.
compare:
  spaces: collapse
  blank-lines: ignore
  letter-case: ignore
  prompts: ignore
  any-wording: Welcome!
  tolerance: 1e-2
limits: { time: 1m, wall: 3min, memory: 1GB, output: 100KB }
cases:
  - name: inherits
  - name: adds
    env: { EXTRA: "1" }
    files: { renamed.txt: data/crlf.txt }
    writes: { out.txt: { file: data/crlf.txt } }
    stderr: "warning\n"
    hidden: false
    compare: { spaces: exact, blank-lines: exact, letter-case: exact, prompts: exact }
    limits: { time: 500ms }
checks:
  - name: Text
    points: 2
    files: ["*.py"]
    rule: [line-length, personal-information]
    max-line-length: 79
  - { name: Python, rule: [one-statement, section-order, header, comments, names, constants], mentions: [Lab 1, lab1] }
  - name: Forbidden
    penalty: 0.5
    forbid: [list, dict, set, tuple, comprehension, class, lambda, global, for, while, break, try]
    forbid-imports: "*"
    forbid-calls: [eval, sort]
  - { name: Flagged, forbid: global }
  - { name: Linter, run: [sh, -c, "true"] }
  - { name: Design, manual: true }
