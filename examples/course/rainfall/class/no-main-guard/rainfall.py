import matplotlib.pyplot as plt

def read_rain(name):
    rain = {}
    for line in open(name):
        parts = line.strip().split(",")
        rain[parts[0]] = float(parts[1])
    return rain

data = read_rain(input("Which file? "))

def mean(values):
    if len(values) == 0:
        raise ValueError
    total = 0
    for value in values:
        total += value
    return total / len(values)

def wettest(rain):
    return sorted(rain, key=lambda month: -rain[month])[0]

def ask_month(rain):
    while True:
        month = input("Month? ")
        if month in rain:
            return month
        print("There is no such month.")

def dry_months(rain, limit):
    return set(month for month in rain if rain[month] < limit)

def plot(rain):
    plt.plot(list(rain.keys()), list(rain.values()))
    plt.show()

print(wettest(data))
