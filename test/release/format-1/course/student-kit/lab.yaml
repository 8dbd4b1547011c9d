name: Doubler
submission:
  files:
    - main.sh
  run: sh main.sh
cases:
  - name: two
    points: 2
    layout-credit: 0.5
    input:
      - "2"
    expect: |
      Number: 2
      Double: 4
  - name: five
    points: 4
    layout-credit: 0.5
    hint: Add the number to itself.
    input:
      - "5"
    transcript: transcripts/five.txt
checks:
  - name: Short lines
    points: 1
    rule:
      - line-length
    max-line-length: 60
  - name: No notes
    points: 0
    penalty: 1
    run:
      - sh
      - -c
      - "! grep -Hn TODO main.sh"
  - name: Has a comment
    points: 1
    run:
      - sh
      - -c
      - grep -q '^#' main.sh
  - name: No eval
    points: 0
    run:
      - sh
      - -c
      - "! grep -Hn eval main.sh"
  - name: Design
    points: 3
    manual: true
