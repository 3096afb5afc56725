/* flags: -Wall */
/* The block has 'count' bytes, and not 'count' doubles. */
#include <stdlib.h>

double *new_weights(size_t count)
{
  double *weights = malloc(count);
  for (size_t i = 0; weights && i < count; i++)
    weights[i] = 1.0; /* warn: bounds */
  return weights;
}
