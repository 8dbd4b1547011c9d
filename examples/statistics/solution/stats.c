#include "stats.h"
#include <math.h>

double mean(const double *values, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += values[i];
  return sum / count;
}

double deviation(const double *values, int count) {
  double middle = mean(values, count), sum = 0;
  for (int i = 0; i < count; i++) sum += (values[i] - middle) * (values[i] - middle);
  return sqrt(sum / count);
}
