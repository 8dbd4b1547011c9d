# Project 2, the game of Nim.
# The player and the computer take turns removing stones from two piles.
# The program asks for each move, checks it, and keeps the score.

STONES = 5
MOST = 3


def show(left, right):
    """Print both piles."""
    print("Pile 1: {}    Pile 2: {} ".format(left, right))


def ask_pile(left, right):
    """Ask until the player names a pile that has stones."""
    while True:
        pile = int(input("Choose a pile (1 or 2): "))
        if (pile == 1 and left > 0) or (pile == 2 and right > 0):
            return pile
        print("Pile must be 1 or 2 and non-empty. Please try again.")


def ask_count(stones):
    """Ask until the player takes a number that is allowed."""
    while True:
        count = int(input("Choose stones to remove from pile:"))
        if 1 <= count <= MOST and count <= stones:
            return count
        print("You can't take that many!")


def play():
    """Play one game, and return True if the player wins."""
    left = right = STONES
    print("Start --> ", end="")
    show(left, right)
    while True:
        # the player's turn
        pile = ask_pile(left, right)
        if pile == 1:
            count = ask_count(left)
            left = left - count
        else:
            count = ask_count(right)
            right = right - count
        print("Player -> Remove", count, "stones from pile", pile)
        show(left, right)
        if left == 0 and right == 0:
            return True

        # the computer's turn
        if (pile == 2 and left > 0) or right == 0:
            left = left - 1
            print("Computer -> Remove 1 stones from pile 1")
        else:
            right = right - 1
            print("Computer -> Remove 1 stones from pile 2")
        show(left, right)
        if left == 0 and right == 0:
            return False


print("\nWelcome to the game of Nim! I'm probably going to win...")
print("""Nim is a simple two-player game based on removing stones.
     The game begins with two piles of stones, numbered 1 and 2.
     Players alternate turns. Each turn, a player chooses to remove one,
     two, or three stones from some single pile. The player who removes the
     last stone wins the game.""")

# keep playing until the player says no
wins = 0
losses = 0
again = input("Would you like to play? (0=no, 1=yes) ")
while again != "0":
    if play():
        print("\nPlayer wins!")
        wins += 1
    else:
        print("\nComputer wins!")
        losses += 1
    print("Score -> human:", wins, "; computer:", losses)
    again = input("\nWould you like to play again? (0=no, 1=yes) ")
print("\nThanks for playing! See you again soon!")
