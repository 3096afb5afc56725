/* A withdrawn warning does not fail a -Werror build, and the dump gives the reason. */
/* { dg-options "-O2 -Wall -Werror -fplugin-arg-ranger-dump=ranger-bounds" } */
#include <string.h>

void read_firmware_data(char *to)
{
    memcpy(to, (const void *)0x400, 100);
}

/* { dg-final { scan-tree-dump "Line 7: -Warray-bounds=? is withdrawn, as the address is a fixed one" ranger-bounds2 } } */
