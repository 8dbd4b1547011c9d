/* A correct solution. It never flushes, so its prompts show only on a terminal. */
#include <stdio.h>

static int ask(const char *prompt) {
  int answer = 0;
  printf("%s", prompt);
  return scanf("%d", &answer) == 1 ? answer : 0;
}

static int move(const char *side, int *piles, int pile, int count) {
  piles[pile] -= count;
  printf("%s -> Remove %d stones from pile %d\nPile 1: %d Pile 2: %d\n", side, count, pile, piles[1], piles[2]);
  if (piles[1] + piles[2] > 0) return 0;
  printf("%s wins!\n", side);
  return 1;
}

int main(void) {
  int human = 0, computer = 0;
  puts("Welcome to the game of Nim! I'm probably going to win...\n"
       "Nim is a simple two-player game based on removing stones.\n"
       "The game begins with two piles of stones, numbered 1 and 2.\n"
       "Players alternate turns. Each turn, a player chooses to remove one,\n"
       "two, or three stones from some single pile. The player who removes the\n"
       "last stone wins the game.");
  for (int again = ask("Would you like to play? (0=no, 1=yes) "); again;
       again = ask("Would you like to play again? (0=no, 1=yes) ")) {
    int piles[3] = {0, 5, 5}, pile, count;
    puts("Start --> Pile 1: 5 Pile 2: 5");
    for (;;) {
      while ((pile = ask("Choose a pile (1 or 2): ")) < 1 || pile > 2 || !piles[pile])
        puts("Pile must be 1 or 2 and non-empty. Please try again.");
      while ((count = ask("Choose stones to remove from pile: ")) < 1 || count > 3 || count > piles[pile])
        puts("No.");
      if (move("Player", piles, pile, count)) { human++; break; }
      if (move("Computer", piles, piles[3 - pile] ? 3 - pile : pile, 1)) { computer++; break; }
    }
    printf("Score -> human: %d ; computer: %d\n", human, computer);
  }
  puts("Thanks for playing! See you again soon!");
  return 0;
}
