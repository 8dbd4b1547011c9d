# `nim play --board`, tested by nim. After a change on purpose: node bin/nim.js test test/specs --update
name: the board
program: node ../../bin/nim.js play --board
terminal: 80x24
limits: { time: 30s }

cases:
  - name: a hint, a move and undo
    args: [--piles, "3,5", --computer, optimal]
    compare: { styles: exact }
    input:
      - keys: [h]
      - screen: |
          <bold>Nim: you 0, computer 0</>
          Take 1 to 3 stones from one pile. Whoever takes the last stone wins.
          Opponent: optimal, which never misses a win.

          <bold>> Pile 1  3</>  <cyan>●</> <yellow>○ ○</>
            Pile 2  5  <cyan>● ● ● ● ●</>

          <bold>Your move: take 2 stones from pile 1.</>
          <green>Hint: take 2 stones from pile 1. That leaves piles of 1 and 5: beyond whole</>
          <green>groups of 4, the stones pair off, so whoever moves second always has an answer.</>

          <dim>↑ ↓ pile   ← more   → fewer   1-3 how many   Enter take</>
          <dim>h hint   c computer starts   o opponent   ? help   q quit</>
      - keys: [Down, Left, Enter, u, o]
      - screen: |
          <bold>Nim: you 0, computer 0</>
          Take 1 to 3 stones from one pile. Whoever takes the last stone wins.
          Opponent: simple, which takes one stone at a time.

            Pile 1  3  <cyan>● ● ●</>
          <bold>> Pile 2  5</>  <cyan>● ●</> <yellow>○ ○ ○</>

          <bold>Your move: take 3 stones from pile 2.</>

          <dim>↑ ↓ pile   ← more   → fewer   1-3 how many   Enter take</>
          <dim>h hint   c computer starts   o opponent   ? help   q quit</>
      - keys: [q]
    expect: ""

  - name: a loss, with its reason
    args: [--piles, "2,1", --computer, optimal]
    input:
      - keys: [Down, Enter]
      - screen: |
          Nim: you 0, computer 1
          Take 1 to 3 stones from one pile. Whoever takes the last stone wins.
          Opponent: optimal, which never misses a win.

            Pile 1  0
            Pile 2  0

          You took 1 stone from pile 2. The computer took 2 stones from pile 1.
          The computer wins.
          Your move 1 lost it: with piles of 2 and 1, you took 1 stone from pile 2.
          Taking 1 stone from pile 1 wins. That leaves piles of 1 and 1: the stones pair
          off, so whoever moves second always has an answer.

          n new game   r retry from that move   u undo   o opponent   ? help   q quit
      - keys: [r, Up, Enter, Enter]
      - screen: |
          Nim: you 1, computer 0
          Take 1 to 3 stones from one pile. Whoever takes the last stone wins.
          Opponent: optimal, which never misses a win.

            Pile 1  0
            Pile 2  0

          You took 1 stone from pile 1.
          You win!

          n new game   u undo   o opponent   ? help   q quit
      - keys: [Ctrl-C]
    exit: 130
    expect: ""

  - name: Esc asks, and ? gives help
    input:
      - keys: ["2", Esc]
      - screen: |
          {{lines}}
          Your move: take 2 stones from pile 1.

          Leave the game? y leaves, and any other key stays.
      - keys: [Enter, "?"]
      - screen: |
          {{lines}}
          1-9      take that many
          {{lines}}
          Any key but q goes back.
      - keys: [Esc]
      - screen: |
          {{lines}}
          Your move: take 2 stones from pile 1.

          ↑ ↓ pile   ← more   → fewer   1-3 how many   Enter take
          h hint   c computer starts   o opponent   ? help   q quit
      - keys: [Esc, y]
    expect: ""

  - name: gives the terminal back when it is killed
    run: |
      modes=$(stty -g)
      echo before
      sh -c '(until stty -a </dev/tty | grep -q -- -icanon; do sleep 0.1; done; kill $$) & exec node ../../bin/nim.js play --board' 2>/dev/null
      test "$(stty -g)" = "$modes" && echo after
    expect: |
      before
      {{lines}}
      after

  - name: refuses a pipe
    io: pipe
    exit: 2
    expect: ""
    stderr: |
      error: The board needs a terminal, and here input or output is a pipe or a file. Use `nim play` without --board.
