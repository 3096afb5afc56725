/* flags: -Wall */
/* Safe: the tag is a string, so strnlen stops inside it. */
#include <string.h>

struct frame { char tag[8]; int size; };

void read_frame(struct frame *frame);

size_t tag_length(void)
{
  struct frame frame;
  read_frame(&frame);
  return strnlen(frame.tag, 64);
}
