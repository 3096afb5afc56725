/* { dg-do compile { target gcc>=13 } } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */

void dead(void);

int within(int x)
{
    __attribute__((assume(({ int low = 10; x >= low; }) && x <= 20 && x != 15)));
    if (x < 10 || x > 20)
        dead();
    return x;
}

/* { dg-final { scan-assembler-not "dead" } } */
