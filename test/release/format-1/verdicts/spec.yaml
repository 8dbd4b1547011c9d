name: Verdicts
submission: { files: [main.sh], build: test ! -e broken, run: sh main.sh }
cases:
  - { name: passes, input: [2], expect: "Number: 2\nDouble: {{number}}\n" }
  - { name: waits, end: waiting, expect: "Number: " }
  - name: other layout
    input: [2]
    expect: |
      Number: 2
      DOUBLE: 4
  - name: other text
    input: [2]
    hint: Count again.
    expect: |
      Number: 2
      Double: 5
  - name: a line too few
    input: [2]
    expect: |
      Number: 2
      Double: 4
      Bye
  - { name: a line too many, input: [2], expect: "Number: 2\n" }
  - { name: lacks a value, input: [2], contains: [5] }
  - { name: other stderr, run: echo no >&2, io: pipe, stderr: "yes\n" }
  - { name: other file, run: echo no > out.txt, writes: { out.txt: "yes\n" } }
  - { name: other status, run: echo Sorry; exit 3, exit: 0 }
  - { name: signal, run: kill -TERM $$, exit: any }
  - { name: asks on, run: 'printf "More: "; read a || exit 1', expect: "Done\n" }
  - { name: sleeps, run: [sh, -c, sleep 60], exit: 0, limits: { wall: 200ms } }
  - { name: floods, run: [sh, -c, yes This line is printed for ever.], exit: 0, limits: { output: 8KB } }
  - { name: does not build, files: { broken: main.sh }, exit: 0 }
