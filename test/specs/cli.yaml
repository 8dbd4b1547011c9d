# nim's own command line, tested by nim. After a change on purpose: node bin/nim.js test test/specs --update
name: nim command line
program: node ../../bin/nim.js
env: { NO_COLOR: 1, GITHUB_ACTIONS: "" }
limits: { time: 30s }

cases:
  - name: help
    args: [--help]
    expect: |
      Usage: nim [options] [command]

      Grades programming assignments, and tests interactive command lines. It types
      input when the program waits for it, and compares the output with what is
      expected.

      Options:
        -V, --version                           output the version number
        -h, --help                              display help for command

      Commands:
        play [options]                          play Nim against the computer; try it with --board
        test [options] [spec...]                replay a spec's cases against one program
        grade [options] <spec> [submissions]    grade a whole class, or a course
        review [options] [dir]                  mark a graded class by hand, in the browser
        merge <dir> <copy...>                   bring in the decisions made in copies of an output folder
        similar [options] <spec> <submissions>  find submissions that are much alike
        explore [options] <spec> [submissions]  find the bugs that a spec's cases miss
        init [spec]                             start a spec for a program
        record [options] [spec]                 add cases by using the program, or from sample runs
        import [options] <path>                 write a spec from GitHub Classroom, VPL or Kattis tests
        export                                  hand back grades and feedback, or pack a spec for students or Gradescope
        doctor [options] [spec]                 say what works on this machine
        help [command]                          display help for command

  - name: an unknown command
    args: [grde]
    io: pipe
    exit: 2
    expect: ""
    stderr: |
      error: unknown command 'grde'
      (Did you mean grade?)
      Add --help to see how the command is used.

  - name: the optimal computer wins from a lost position
    args: [play, --computer, optimal, --piles, "2,2", --max-take, 2]
    input: [1, 1, 1, 1, 1, 0]
    expect: |
      Welcome to the game of Nim! I'm probably going to win...
      Nim is a simple two-player game based on removing stones.
      The game begins with two piles of stones, numbered 1 and 2.
      Players alternate turns. Each turn, a player chooses to remove one
      or two stones from some single pile. The player who removes the
      last stone wins the game.
      Would you like to play? (0=no, 1=yes) 1
      Start --> Pile 1: 2 Pile 2: 2
      Choose a pile (1 or 2): 1
      Choose stones to remove from pile: 1
      Player -> Remove 1 stones from pile 1
      Pile 1: 1 Pile 2: 2
      Computer -> Remove 1 stones from pile 2
      Pile 1: 1 Pile 2: 1
      Choose a pile (1 or 2): 1
      Choose stones to remove from pile: 1
      Player -> Remove 1 stones from pile 1
      Pile 1: 0 Pile 2: 1
      Computer -> Remove 1 stones from pile 2
      Pile 1: 0 Pile 2: 0
      Computer wins!
      Score -> human: 0 ; computer: 1
      Would you like to play again? (0=no, 1=yes) 0
      Thanks for playing! See you again soon!

  - name: play asks again after a word
    args: [play]
    input: [maybe]
    end: waiting
    expect: |
      {{lines}}
      Please answer 0 or 1.
      Would you like to play? (0=no, 1=yes)

  - name: the shipped spec passes
    args: [test, builtin:nim]
    expect: |
      Nim (builtin:nim)
        ✓ Test 1  passed
        ✓ Test 2  passed
        ✓ Test 3  passed
        ✓ Test 4  passed

      4 of 4 cases passed.

  - name: a bad spec
    args: [test, bad.yaml]
    files: { bad.yaml: bad.txt }
    exit: 2
    expect: |
      error: bad.yaml has 2 mistakes:
      bad.yaml:4:5: Unknown key "imput". Did you mean "input"?
      bad.yaml:5:17: There is no absent.txt. Paths are relative to the spec. To record it, run `nim test --update`.
