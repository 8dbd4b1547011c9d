# A C assignment in several files, in which students word all the output themselves.
name: Statistics
solution: solution
submission:
  files: [main.c, stats.c, stats.h]
  build: make stats
  run: ./stats

# Copied in before the build, over any of the student's own.
files: [tests/Makefile, tests/unit.c]
compare:
  tolerance: 0.01

cases:
  - name: mean, then deviation
    points: 2
    input: [3, 250, 253, 256]
    contains: [253, 2.45]

  - name: a count of zero is an error
    io: pipe
    input: [0]
    exit: 1
    stderr: "{{/.+/}}"

  - name: unit tests
    points: 2
    run: make test
    exit: 0
    limits: { time: 20s }
