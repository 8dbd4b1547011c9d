stats: main.c stats.c stats.h
	$(CC) -Wall -o $@ main.c stats.c -lm

test:
	$(CC) -Wall -o unit unit.c stats.c -lm
	./unit
