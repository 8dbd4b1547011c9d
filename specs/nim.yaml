# Project 2 of Michigan State's CSE 231, Fall 2018. The transcripts are that course's four reference tests.
name: Nim
program: builtin:nim

submission:
  files: [proj02.py]
  run: python3 proj02.py

compare:
  # The reference transcripts lost the handout's spacing, so there is none to judge by.
  spaces: ignore
  blank-lines: ignore
  # The assignment requires this check, and leaves its wording free.
  any-wording:
    - Invalid number of stones. Please try again.

explore:
  # Students need not handle other answers to these questions.
  answers:
    "Would you like to play? (0=no, 1=yes)": [0, 1]
    "Would you like to play again? (0=no, 1=yes)": [0, 1]

cases:
  - name: Test 1
    points: 2
    input: [0]
    transcript: ../transcripts/test-1.txt

  - name: Test 2
    points: 4
    input: [1, 1, 3, 2, 3, 1, 1, 0]
    transcript: ../transcripts/test-2.txt

  - name: Test 3
    points: 4
    input: [1, 3, 1, 3, 1, 2, 2, 2, 0]
    transcript: ../transcripts/test-3.txt

  - name: Test 4
    points: 5
    input: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 1, 2, 1, 2, 3, 0]
    transcript: ../transcripts/test-4.txt

# The course's coding standard, items 1 to 6. It does not publish how their five points are split.
checks:
  - name: No personal information
    points: 0.5
    rule: personal-information

  - name: Layout
    points: 1
    rule: [line-length, one-statement, section-order]

  - name: Header
    points: 1
    rule: header
    mentions: [Nim, Project 2, proj02]

  - name: Comments
    points: 1
    rule: comments

  - name: Meaningful names
    points: 1
    rule: names

  - name: Named constants
    points: 0.5
    rule: constants

  # The assignment names no penalty, so these are only flagged. Add `penalty: 2` to put a price on them.
  - name: No advanced data structures
    forbid: [list, dict, set, comprehension, class]
    forbid-imports: [collections, array, dataclasses, numpy]
