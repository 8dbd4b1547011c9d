name: Rainfall
solution: solution
submission:
  files: [rainfall.py]
files: [rain.csv]
credit: parts
compare: { tolerance: 0.001 }
# Importing matplotlib takes a second or two.
limits: { time: 15s }

cases:
  - name: The handout
    points: 5
    input: [June, Jan]
    calls: |
      >>> rain = read_rain("rain.csv")
      >>> rain
      => {'Jan': 55.2, 'Feb': 41.5, 'Mar': 38.0, 'Apr': 61.3}
      >>> mean([1, 2, 6])
      => 3.0
      >>> mean([])
      !! ValueError
      >>> wettest(rain)
      => 'Apr'
      >>> ask_month(rain)
      Month? June
      There is no such month.
      Month? Jan
      => 'Jan'

  - name: Edge cases
    points: 3
    hidden: true
    unittest: test_rainfall.py

  - name: Dry months
    extra-credit: true
    calls: |
      >>> dry_months({"Jan": 55.2, "Feb": 41.5, "Mar": 38.0}, 50)
      => {'Feb', 'Mar'}

  - name: The plot
    points: 0
    show: []
    calls: |
      >>> plot(read_rain("rain.csv"))

checks:
  - name: The plot has bars, a title and labels
    points: 2
    manual: true
