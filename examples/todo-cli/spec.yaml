# Regression tests for a Node command line. After a change on purpose, run `nim test --update`.
name: todo
program: node todo.js

cases:
  - name: adds and finishes items
    input: [add water the plants, add buy stamps, done 1, list, quit]
    expect: |
      List {{/[0-9a-f]{8}/}}. Commands: add TEXT, done NUMBER, list, quit.
      todo> add water the plants
      Added item 1.
      todo> add buy stamps
      Added item 2.
      todo> done 1
      Done: water the plants
      todo> list
      1. buy stamps
      todo> quit

  - name: asks again after a bad command
    input: [done 7]
    end: waiting
    expect: |
      {{lines}}
      I do not understand.
      todo>

  - name: refuses an option
    args: [--colour]
    io: pipe
    exit: 2
    expect: ""
    stderr: |
      todo: unknown option --colour

  - name: ticks an item off
    terminal: 40x10
    steps:
      - run: printf 'water the plants\nbuy stamps\n' > todo.txt
      - run: node tick.js todo.txt
        input:
          - keys: [Down, Space]
          - screen: |
              Space ticks, Enter saves.
                [ ] water the plants
              > [x] buy stamps
          - keys: [Enter]
        expect: |
          1 left.
      - run: cat todo.txt
        expect: |
          water the plants

  - name: saves nothing after Ctrl-C
    terminal: 40x10
    steps:
      - run: echo buy stamps > todo.txt
      - run: node tick.js todo.txt
        input:
          - keys: [Space, Ctrl-C]
        exit: 130
    writes:
      todo.txt: |
        buy stamps
