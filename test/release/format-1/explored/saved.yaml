name: "Share: saved"
program: sh share.sh
submission:
  files:
    - share.sh
  run: sh share.sh
cases:
  - name: "Explored: 3"
    points: 0
    input: [3]
    expect: |
      People: 3
      Each: 4
