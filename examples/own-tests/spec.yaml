# Students hand in tests for is_leap(year). Each case runs them on another leap.py.
name: Testing leap years
solution: solution/test_leap.py
submission:
  files: [test_leap.py]
  run: python3 run_tests.py
files: [run_tests.py]
io: pipe
cases:
  - name: pass on right code
    points: 0
    files: { leap.py: right/plain.py }
    exit: 0
    hint: Write at least one test, and check that each expects the right answer.

  # Tests that know the code above by its looks, and fail on any other, stop here.
  - name: pass on other right code
    points: 0
    hidden: true
    needs: [pass on right code]
    files: { leap.py: right/reworded.py }
    exit: 0

  - { name: find bug 1, hidden: true, needs: [pass on other right code], files: { leap.py: bugs/centuries.py }, exit: 1 }
  - { name: find bug 2, hidden: true, needs: [pass on other right code], files: { leap.py: bugs/year-2000.py }, exit: 1 }
  - { name: find bug 3, hidden: true, needs: [pass on other right code], files: { leap.py: bugs/even-years.py }, exit: 1 }
