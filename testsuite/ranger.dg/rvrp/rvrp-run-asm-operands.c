/* An `asm` outside functions that has operands stores to a variable by name. */
/* { dg-do run { target x86_64-*-* lp64 gcc>=15 } } */
/* { dg-options "-O2" } */
static int mode;

void set_large(void);
asm(".pushsection .text\nset_large: movl %0, mode(%%rip)\nret\n.popsection" : : "i"(7));

__attribute__((noipa)) void enable(void)
{
    mode = 1;
}

int main(void)
{
    enable();
    set_large();
    if (mode < 2)
        __builtin_abort();
    return 0;
}
