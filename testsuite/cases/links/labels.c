/* A label whose address is taken outlives each reading of its function's body.  The link collects
   its garbage at every chance. */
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
#else
int interpret(int code);

int main(void)
{
    return interpret(opaque(2) & 15) + interpret((opaque(3) & 3) + 32) != 4;
}
#endif
