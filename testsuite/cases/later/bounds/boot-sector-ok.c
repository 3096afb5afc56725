/* flags: -Wall */
/* Safe: the firmware keeps its data at address 0x400. */
#include <string.h>

static inline void *physical(unsigned long address) { return (void *)address; }

unsigned short serial_port(char *copy)
{
  memcpy(copy, physical(0x400), 64);
  return *(unsigned short *)physical(0x402);
}
