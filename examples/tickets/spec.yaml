# The one case misses both age limits. `nim explore spec.yaml class` finds the students who got them wrong.
name: Tickets
program: python3 solution/tickets.py
submission:
  files: [tickets.py]
  run: python3 tickets.py

explore:
  answers:
    "Another? (y/n)": [y, n]

cases:
  - name: a family
    input: [7, y, 40, y, 80, n]
    expect: |
      Age: 7
      Price: 6
      Another? (y/n) y
      Age: 40
      Price: 12
      Another? (y/n) y
      Age: 80
      Price: 8
      Another? (y/n) n
      Total: 26
