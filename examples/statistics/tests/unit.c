#include "stats.h"
#include <assert.h>

int main(void) {
  const double values[] = {2, 4, 4, 4, 5, 5, 7, 9};
  assert(mean(values, 8) == 5);
  assert(deviation(values, 8) == 2);
  return 0;
}
