/* Makes its loop's last iteration, so verify traps on the loop's bound once a fault is planted. */
/* { dg-do run } */
/* { dg-verify } */
__attribute__((noipa)) static int is_done(unsigned i)
{
    return 0;
}

__attribute__((noipa)) static unsigned search(unsigned x)
{
    unsigned count = ((x & 31) + 1) ^ 1, i = 0;
    while (!is_done(i) && i++ != count)
        continue;
    return i;
}

int main(void)
{
    return search(31) != 34;
}
