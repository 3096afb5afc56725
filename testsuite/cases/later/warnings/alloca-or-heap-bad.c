/* flags: -Walloca-larger-than=4096 */
/* The test counts elements, not bytes. */
#include <alloca.h>
#include <stdbool.h>
#include <stdlib.h>

void sort_with(int *items, int *scratch, size_t count);

void sort(int *items, size_t count)
{
  bool on_heap = count > 4096;
  int *scratch = on_heap ? malloc(count * sizeof *items) : alloca(count * sizeof *items); /* warn: alloca-larger-than */
  if (scratch)
    sort_with(items, scratch, count);
  if (on_heap)
    free(scratch);
}
