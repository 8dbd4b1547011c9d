"""Project 2: Nim.

Plays games of two-pile Nim against the user until they decline.
In each round the user takes one to three stones from a pile, and the
computer takes one. Whoever takes the last stone wins the game.
"""

START_STONES = 5
MAX_TAKE = 3

# Greet the user and explain the rules.
print("Welcome to the game of Nim! I'm probably going to win...")
print("Nim is a simple two-player game based on removing stones.")
print("The game begins with two piles of stones, numbered 1 and 2.")
print("Players alternate turns. Each turn, a player chooses to remove one,")
print("two, or three stones from some single pile. The player who removes the")
print("last stone wins the game.")

human_score = 0
computer_score = 0
answer = int(input("Would you like to play? (0=no, 1=yes) "))

# Each pass of this loop is one game.
while answer == 1:
    pile_1 = START_STONES
    pile_2 = START_STONES
    print("Start --> Pile 1:", pile_1, "Pile 2:", pile_2)

    # Each pass of this loop is one round: the user, then the computer.
    while pile_1 + pile_2 > 0:
        # Ask for a pile until it is one that has stones.
        pile = int(input("Choose a pile (1 or 2): "))
        while not (pile == 1 and pile_1 > 0 or pile == 2 and pile_2 > 0):
            print("Pile must be 1 or 2 and non-empty. Please try again.")
        available = pile_1 if pile == 1 else pile_2

        # Ask for a count until it is allowed.
        count = int(input("Choose stones to remove from pile: "))
        while count < 1 or count > MAX_TAKE or count > available:
            print("Invalid number of stones. Please try again.")
            count = int(input("Choose stones to remove from pile: "))

        if pile == 1:
            pile_1 -= count
        else:
            pile_2 -= count
        print("Player -> Remove", count, "stones from pile", pile)
        print("Pile 1:", pile_1, "Pile 2:", pile_2)
        if pile_1 + pile_2 == 0:
            print("Player wins!")
            human_score += 1
            break

        # The computer takes one stone, from the other pile if it can.
        if pile == 1 and pile_2 > 0 or pile_1 == 0:
            computer_pile = 2
            pile_2 -= 1
        else:
            computer_pile = 1
            pile_1 -= 1
        print("Computer -> Remove 1 stones from pile", computer_pile)
        print("Pile 1:", pile_1, "Pile 2:", pile_2)
        if pile_1 + pile_2 == 0:
            print("Computer wins!")
            computer_score += 1

    print("Score -> human:", human_score, "; computer:", computer_score)
    answer = int(input("Would you like to play again? (0=no, 1=yes) "))

print("Thanks for playing! See you again soon!")
