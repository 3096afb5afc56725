/* flags: -Walloca-larger-than=512 -fsanitize=undefined */
/* 500 bytes and the header round up to 528. */
#include <alloca.h>
#include <stddef.h>

struct packet { unsigned short length; unsigned char kind; };

void send_frame(void *frame, size_t bytes);

int forward(const struct packet *p)
{
  if (p->length > 500)
    goto drop;
  size_t bytes = (p->length + 16 + 15) & ~(size_t)15;
  send_frame(alloca(bytes), bytes); /* warn: alloca-larger-than */
  return 0;
drop:
  return -1;
}
