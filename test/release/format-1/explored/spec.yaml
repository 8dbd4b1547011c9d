name: Share
program: sh share.sh
submission: { files: [share.sh], run: sh share.sh }
explore:
  answers:
    "People:": [0, 2, 3]
cases:
  - { name: two, input: [2], expect: "People: 2\nEach: 6\n" }
