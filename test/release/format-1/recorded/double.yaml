# yaml-language-server: $schema=nim.schema.json
name: double

# The reference, which `nim test` and `nim record` run. It runs in this file's folder.
program: sh double.sh

# How a student's files are run, by `nim grade` and `nim test --submission`.
# If they are to call their file something else, change both lines.
submission:
  files: [double.sh]
  run: sh double.sh

# By default, only spaces at the end of a line are ignored. To be more lenient:
# compare:
#   spaces: ignore
#   blank-lines: ignore
#   letter-case: ignore

# Add a case with `nim record`. Or write one, as in "- { name: small, input: [2, 3] }",
# and let `nim test --update` fill in what is expected.
cases:
  - name: Test 1
    input-file: samples/input1.txt
    io: pipe
    transcript: samples/output1.txt

  - name: sample
    input: [21]
    transcript: samples/sample.txt

  - name: typed
    input: [7]
    expect: |
      Number: 7
      Double: 14
