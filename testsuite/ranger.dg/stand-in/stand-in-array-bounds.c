/* -Warray-bounds, which some versions issue from their VRP, still sees the tests before an access. */
/* { dg-options "-O2 -Wall" } */
/* { dg-prune-output "note:|In function" } */

int table[10];

int above(int i)
{
    if (i < 10)
        return 0;
    return table[i]; /* { dg-warning "array subscript 10 is above array bounds" } */
}

int constant(void)
{
    int i = 4;
    return table[i * 3]; /* { dg-warning "array subscript 12 is above array bounds" } */
}

int inside(int i)
{
    return i >= 0 && i < 10 ? table[i] : 0;
}
