/* The linker sends the calls from other partitions to another function. */
/* flags: -O2 */
/* link: -Wl,--wrap=sensor -flto-partition=max */
/* file 3: -fno-lto */
#include "case.h"

#if FILE == 1
KEPT int sensor(void)
{
    return opaque(1) & 15;
}
#elif FILE == 2
int sensor(void);

int main(void)
{
    CHECK(sensor() > 15);
    return 0;
}
#else
int __wrap_sensor(void)
{
    return 99;
}
#endif
