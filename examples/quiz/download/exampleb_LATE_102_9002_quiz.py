player = input("Name: ")
print("Hello", player)
score = 0
if input("2 + 3 = ") == "5":
    score = score + 1
if input("4 * 6 = ") == "24":
    score = score + 1
if input("9 - 7 = ") == "2":
    score = score + 1
print("Score:", score)
