/* -ftrapv arithmetic stays when ranges decide all of its uses. */
/* The VRP of some GCCs gets this wrong by itself. */
/* { dg-do run } */
/* { dg-options "-O2 -ftrapv" } */
/* { dg-expect-trap } */
volatile int sink;

__attribute__((noipa)) void f(int a, int b)
{
    int sum = (a & __INT_MAX__) + ((b & 7) | 8);
    sink = sum < 0;
    sink = sum >> 31;
}

int main(void)
{
    f(__INT_MAX__, 0);
    return 0;
}
