#include "stats.h"
#include <stdio.h>

int main(void) {
  double values[100];
  int count = 0;
  printf("How many values? ");
  if (scanf("%d", &count) != 1 || count < 1 || count > 100) {
    fprintf(stderr, "The count must be from 1 to 100.\n");
    return 1;
  }
  for (int i = 0; i < count; i++) {
    printf("Value: ");
    if (scanf("%lf", &values[i]) != 1) return 1;
  }
  printf("The mean is %g, and the deviation is %.4f.\n", mean(values, count), deviation(values, count));
  return 0;
}
