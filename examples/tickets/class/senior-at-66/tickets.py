"""Prices cinema tickets: 6 under the age of 13, 8 from 65, and else 12."""
total = 0
more = "y"
while more == "y":
    age = int(input("Age: "))
    if age < 0:
        print("That is not an age.")
        continue
    price = 6 if age < 13 else 8 if age > 65 else 12
    print("Price:", price)
    total += price
    more = input("Another? (y/n) ")
print("Total:", total)
