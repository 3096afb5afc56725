/* The compile step has made a check that reports and goes on, whatever the link's flags say. */
/* flags: -O2 */
/* compile: -fsanitize=shift */
/* link: -fsanitize-undefined-trap-on-error */
/* file 3: -fno-lto -fno-sanitize=all */
#include "case.h"

#if FILE == 1
KEPT int shifted(unsigned value, unsigned count)
{
    opaque(value >> count);
    return count;
}
#elif FILE == 2
extern int reports, shifted(unsigned value, unsigned count);

int main(void)
{
    CHECK(shifted(opaque(1), opaque(40)) > 31 && reports == 1);
    return 0;
}
#else
int reports;

void __ubsan_handle_shift_out_of_bounds(void *data, void *left, void *right)
{
    reports++;
}
#endif
