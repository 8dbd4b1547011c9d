name: real programs
terminal: 60x12
unset: [LESS, LESSOPEN, LESSCLOSE]
cases:
  - name: inquirer
    run: node inquirer.js
    input:
      - demo
      - keys: [Down]
      - screen: |
          ✔ Project name demo
          ? Language
            JavaScript
          ❯ TypeScript
            Elm

          ↑↓ navigate • ⏎ select
      - keys: [Enter, Space, Down, Down, Space]
      - screen: |
          ✔ Project name demo
          ✔ Language TypeScript
          ? Features
           ◉ lint
           ◯ test
          ❯◉ docs

          ↑↓ navigate • space select • a all • i invert • ⏎ submit
      - keys: [Enter]
      - y
    expect: |
      ✔ Project name demo
      ✔ Language TypeScript
      ✔ Features lint, docs
      ✔ Create it? Yes
      Created demo in TypeScript with lint,docs.

  - name: clack
    run: node clack.js
    input:
      - v1.2
      - keys: [Down]
      - screen: |
          ◇  Tag?
          │  v1.2
          │
          ◇  Found 3 regions
          │
          ◆  Region?
          │  ○ north
          │  ● south
          │  ○ west
          │  ↑/↓ to navigate • Enter: confirm
          └
      - keys: [Esc]
    expect: |
      ┌  deploy
      │
      ◇  Tag?
      │  v1.2
      │
      ◇  Found 3 regions
      │
      ■  Region?
      │  south
      │
      └  Nothing deployed.

  - name: ink
    run: node ink.js
    input:
      - keys: [Down]
      - screen: |
          ╭──────────────────────╮
          │  apple               │
          │> banana              │
          │  cherry              │
          │Picked nothing 🍒     │
          ╰──────────────────────╯
      - keys: [Enter, q]
    expect: |
      ╭──────────────────────╮
      │  apple               │
      │> banana              │
      │  cherry              │
      │Picked banana 🍒      │
      ╰──────────────────────╯

  - name: curses
    run: python3 menu.py
    compare: { styles: exact }
    input:
      - keys: [Down]
      - screen: |
          <bold>Pick a fruit</>

            apple
            <inverse>banana</>
            cherry
      - keys: [Enter]
    expect: |
      You picked banana

  - name: less
    compare: { styles: exact }
    steps:
      - run: seq -f 'line %g' 100 > long.txt
      - run: less long.txt
        input:
          - keys: [PageDown, Down]
          - screen: |
              line 13
              line 14
              line 15
              line 16
              line 17
              line 18
              line 19
              line 20
              line 21
              line 22
              line 23
              :
          - /line 42
          - screen: |
              <inverse>line 42</>
              line 43
              line 44
              line 45
              line 46
              line 47
              line 48
              line 49
              line 50
              line 51
              line 52
              :
          - keys: [q]

  - name: nano
    steps:
      - run: nano --ignorercfiles note.txt
        input:
          - first
          - keys: [second, Up, End, "!"]
          - screen: |
              {{any}}GNU nano{{any}}note.txt{{any}}
              first!
              second
              {{lines}}
          - keys: [Ctrl-O, Enter, Ctrl-X]
    writes:
      note.txt: |
        first!
        second
