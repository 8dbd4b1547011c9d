name: Pencils
solution: solution/shop.py
submission: { files: [shop.py], run: python3 shop.py }
late: { due: 2026-03-09T23:59, penalty: 10%, per: day }
cases:
  - name: a few
    points: 2
    input: [5]
    expect: |
      Pencils: 5
      Cost: 15
      Boxes: 1
      Thank you!
  - name: none
    points: 2
    input: [0]
    expect: |
      Pencils: 0
      Cost: 0
      Boxes: 0
      Thank you!
  - name: many
    hidden: true
    points: 2
    input: [30]
    expect: |
      Pencils: 30
      Cost: 60
      Boxes: 3
      Thank you!
  - name: a gross
    points: 2
    input: [144]
    contains: [288, 12]
  - name: functions
    points: 4
    credit: parts
    calls: |
      >>> cost(1)
      => 3
      >>> cost(12)
      => 24
      >>> boxes(13)
      => 2
      >>> boxes(24)
      => 2
checks:
  - { name: Names, rule: names, points: 1 }
  - { name: Design, manual: true, points: 5 }
