# A Python assignment that reads one CSV file and writes another. The data is made up.
name: Rainfall
solution: solution
submission:
  files: [report.py]
  run: python3 report.py

compare:
  prompts: ignore # students word their own
  tolerance: 0.05
  any-wording: [There is no such file.]
layout-credit: 50%

cases:
  - name: three months
    points: 3
    files: [data/rain.csv]
    input: [rain.csv]
    writes:
      totals.csv: { file: expected/totals.csv }
    expect: |
      File to read: rain.csv
      Months: 3
      Mean: 8.6 mm

  - name: a wrong name first
    hint: Keep asking until the file opens.
    files: [data/rain.csv]
    input: [snow.csv, rain.csv]
    expect: |
      File to read: snow.csv
      There is no such file.
      File to read: rain.csv
      Months: 3
      Mean: 8.6 mm

  - name: rows out of order
    hidden: true
    files: { summer.csv: data/unsorted.csv }
    input: [summer.csv]
    writes:
      totals.csv: |
        month,mm
        2026-07,0.0
        2026-08,1.5
