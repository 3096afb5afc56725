/* Copying a member that was never set breaks no claim. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
struct o {
    int has, val;
};
struct o out;
__attribute__((noipa)) void dirty(void)
{
    volatile unsigned char j[256];
    for (int i = 0; i < 256; i++)
        j[i] = 255;
}

__attribute__((noipa)) void f(int i, int c)
{
    struct o a[8];
    for (int k = 0; k < 8; k++)
        a[k].has = 0;
    if (c) {
        a[i].has = 1;
        a[i].val = c & 3;
    }

    struct o t = a[i ^ 1];
    if (t.has)
        t.val++;
    out = t;
}

int main(void)
{
    dirty();
    f(2, 1);
    return out.has;
}
