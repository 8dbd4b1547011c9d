import curses

FRUIT = ["apple", "banana", "cherry"]


def choose(screen):
    row = 0
    while True:
        screen.addstr(0, 0, "Pick a fruit", curses.A_BOLD)
        for at, name in enumerate(FRUIT):
            screen.addstr(at + 2, 2, name, curses.A_REVERSE if at == row else curses.A_NORMAL)
        key = screen.getch()
        if key == curses.KEY_DOWN:
            row = (row + 1) % len(FRUIT)
        elif key == 10:
            return FRUIT[row]
        elif key == 27:
            return "nothing"


print("You picked", curses.wrapper(choose))
