/* What a loop only copies from outside has no exit value to be computed. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-ch -fdump-tree-ranger-loops-details" } */
volatile int more = 1, seen;

__attribute__((noipa)) int last(int x, int state, int turns)
{
    int a = x % 1000;
    do {
        seen = state;
        state = a;
        if (!more)
            return 1;
    } while (--turns >= 0);
    return state;
}

int main(void)
{
    return last(1234, 5, 3) != 234;
}
/* { dg-final { scan-tree-dump "computable" ranger-loops } } */
