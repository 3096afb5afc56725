/* flags: -Wall */
/* The block and its count live in members, and the loop takes one too many. */
#include <stdlib.h>

struct histogram { int bins; long *counts; };

int histogram_init(struct histogram *h, int bins)
{
  h->bins = bins;
  h->counts = malloc(h->bins * sizeof *h->counts);
  if (!h->counts)
    return -1;
  for (int bin = 0; bin <= h->bins; bin++)
    h->counts[bin] = 1; /* warn: bounds */
  return 0;
}
