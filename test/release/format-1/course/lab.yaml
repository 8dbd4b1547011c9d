name: Doubler
solution: solution
submission:
  files: [main.sh]
  run: sh main.sh
layout-credit: 50%
cases:
  - name: two
    points: 2
    input: [2]
    expect: |
      Number: 2
      Double: 4
  - name: five
    points: 4
    input: [5]
    transcript: five.txt
    hint: Add the number to itself.
  - name: secret
    hidden: true
    input: [-3]
    contains: [-6]
checks:
  - { name: Short lines, rule: line-length, max-line-length: 60 }
  - { name: No notes, run: [sh, -c, "! grep -Hn TODO main.sh"], penalty: 1 }
  - { name: Has a comment, run: [sh, -c, "grep -q '^#' main.sh"] }
  - { name: No eval, run: [sh, -c, "! grep -Hn eval main.sh"], points: 0 }
  - { name: Design, points: 3, manual: true }
