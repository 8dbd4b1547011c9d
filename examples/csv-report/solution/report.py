"""Sums a CSV file of rainfall by month, and writes the totals to totals.csv."""
import csv

while True:
    name = input("File to read: ")
    try:
        source = open(name, newline="", encoding="utf-8")
        break
    except FileNotFoundError:
        print("There is no such file.")

totals = {}
with source:
    for row in csv.DictReader(source):
        month = row["date"][:7]
        totals[month] = totals.get(month, 0) + float(row["mm"])

with open("totals.csv", "w", newline="", encoding="utf-8") as target:
    writer = csv.writer(target)
    writer.writerow(["month", "mm"])
    writer.writerows((month, round(mm, 1)) for month, mm in sorted(totals.items()))

print("Months:", len(totals))
print("Mean:", sum(totals.values()) / len(totals), "mm")
