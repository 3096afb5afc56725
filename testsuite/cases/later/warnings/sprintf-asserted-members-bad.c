/* flags: -Wformat-overflow=2 -fsanitize=address */
/* The function number may have two digits. */
#include <assert.h>
#include <stdio.h>

struct device { unsigned char bus; unsigned slot, function; char name[8]; };

void name_device(struct device *dev)
{
  assert(dev->slot < 32 && dev->function < 32);
  sprintf(dev->name, "%02x:%02x.%u", dev->bus, dev->slot, dev->function); /* warn: format-overflow */
}
