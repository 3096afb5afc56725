/* A signed division of values that are not negative becomes an unsigned one. */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O2" } */
/* { dg-without-gcc-ranges } */
/* { dg-needs-plugin } */
int quotient(int a, int b)
{
    return a >= 0 && b > 0 ? a / b : -1;
}

/* { dg-final { scan-assembler-not {idiv} } } */
