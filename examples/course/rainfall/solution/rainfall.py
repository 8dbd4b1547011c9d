"""Reads a year's rainfall, and sums it up."""
import matplotlib.pyplot as plt


def read_rain(name):
    with open(name) as file:
        rows = [line.split(",") for line in file]
    return {month: float(amount) for month, amount in rows}


def mean(values):
    if not values:
        raise ValueError("There are no values.")
    return sum(values) / len(values)


def wettest(rain):
    return max(rain, key=rain.get)


def dry_months(rain, limit):
    return {month for month, amount in rain.items() if amount < limit}


def ask_month(rain):
    month = input("Month? ")
    while month not in rain:
        print("There is no such month.")
        month = input("Month? ")
    return month


def plot(rain):
    plt.bar(list(rain), list(rain.values()))
    plt.title("Rainfall")
    plt.xlabel("Month")
    plt.ylabel("Millimetres")
    plt.show()
