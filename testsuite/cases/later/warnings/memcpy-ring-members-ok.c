/* flags: -Wrestrict */
/* Safe: the count is at most the head. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void emit(const char *text);
struct ring { unsigned head, count; char data[512]; };
void compact(struct ring *ring)
{
  if (ring->head == 0 || ring->head > 256 || ring->count > 256)
    return;
  if (ring->count <= ring->head)
    memcpy(ring->data, ring->data + ring->head, ring->count);
}
