/* At level 2, any signed index must be tested on both sides. */
/* { dg-options "-O0 -Warray-bounds=2" } */
int table[4];

int one_side(int i)
{
    return i < 4 ? table[i] : 0; /* { dg-warning "subscript -1 is below" } */
}

int both_sides(int i)
{
    return i >= 0 && i < 4 ? table[i] : 0;
}
