print("Welcome to the game of Nim! I'm probably going to win...\nNim is a simple two-player game based on removing stones.")
print("The game begins with two piles of stones, numbered 1 and 2.")
print("Players alternate turns. Each turn, a player chooses to remove one,")
print("two, or three stones from some single pile. The player who removes the")
print("last stone wins the game.")
h = 0; c = 0
a = input("Would you like to play? (0=no, 1=yes) ")
while a == "1":
    p = [0, 5, 5]
    print("Start --> Pile 1: 5 Pile 2: 5")
    while sum(p) > 0:
        x = int(input("Choose a pile (1 or 2): "))
        if x < 1 or x > 2 or p[x] == 0:
            print("Pile must be 1 or 2 and non-empty. Please try again.")
            continue
        n = int(input("Choose stones to remove from pile: "))
        while n < 1 or n > 3 or n > p[x]:
            print("Not allowed.")
            n = int(input("Choose stones to remove from pile: "))
        p[x] -= n
        print("Player -> Remove", n, "stones from pile", x)
        print("Pile 1:", p[1], "Pile 2:", p[2])
        if sum(p) == 0:
            print("Player wins!")
            h += 1
            break
        if p[3 - x] > 0: x = 3 - x
        p[x] -= 1
        print("Computer -> Remove 1 stones from pile", x)
        print("Pile 1:", p[1], "Pile 2:", p[2])
        if sum(p) == 0:
            print("Computer wins!")
            c += 1
    print("Score -> human:", h, "; computer:", c)
    a = input("Would you like to play again? (0=no, 1=yes) ")
print("Thanks for playing! See you again soon!")
