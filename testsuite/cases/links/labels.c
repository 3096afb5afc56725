/* Some declarations outlive each reading of their function's body: a label whose address is taken,
   one that a nested function jumps to, and a parameter that sizes an array.  The link collects its
   garbage at every chance. */
/* flags: -O2 -g */
/* link: -flto-partition=one --param=ggc-min-expand=0 --param=ggc-min-heapsize=0 */
#include "case.h"

#if FILE == 1
KEPT int interpret(int code)
{
    static void *const steps[] = {&&add, &&stop};
    if (code == 20)
        dead();
    int total = code & 2;
    goto *steps[opaque(code) & 1];
add:
    total = opaque(total);
stop:
    return total & 7;
}

KEPT int corner(int size, int (*rows)[size])
{
    __label__ out;
    KEPT void leave(int now)
    {
        if (now)
            goto out;
    }
    leave(rows[0][0]);
    return rows[1][size - 1] & 7;
out:
    return 20;
}
#else
int interpret(int code), corner(int size, int (*rows)[size]);

int main(void)
{
    int rows[2][2] = {{0, 1}, {2, 3}};
    CHECK(corner(opaque(2) & 3, rows) == 3);
    rows[0][0] = 1;
    CHECK(corner(opaque(2) & 3, rows) == 20);
    return interpret(opaque(2) & 15) + interpret((opaque(3) & 3) + 32) != 4;
}
#endif
