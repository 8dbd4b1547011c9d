# Every key of a case, each way to write input, and each encoding of a file.
program: builtin:nim
cases:
  - name: as written
    input: [007, 1.50, no, ~, ""]
    expect: &patterns |
      {{any}} {{number}} {{/a+b/}} {{"{{"}}
      {{lines}}
  - name: block
    input: |
      one

      two
    expect: *patterns
    compare: { spaces: ignore, any-wording: [Hello, Bye], tolerance: 0 }
  - name: kept blank lines
    input: |+
      one

    contains: 253
    end: waiting
    compare: { spaces: trim }
  - { name: bare Enter, input: "", exit: 3 }
  - { name: CRLF, input-file: data/crlf.txt, transcript: data/crlf.txt }
  - { name: UTF-16, transcript: data/utf-16.txt }
  - { name: Windows-1252, transcript: data/windows-1252.txt }
  - name: its own settings
    run: [sh, -c, "true"]
    points: 0
    layout-credit: 100%
    args: word
    env: { TZ: Europe/Paris }
    io: terminal
    files: data/crlf.txt
    contains: [a, b]
    hidden: true
    hint: Look again.
    limits: { time: 20s, memory: 256MB, output: 2048B }
