from matplotlib import pyplot


def read_rain(name):
    return dict(line.strip().split(",") for line in open(name))


def mean(values):
    print(sum(values) / len(values))


def wetest(rain):
    return max(rain, key=rain.get)


def ask_month(rain):
    return input("Month? ")


def plot(rain):
    pyplot.barh(list(rain), [float(amount) for amount in rain.values()])
    pyplot.title("Rain")
    pyplot.show()
