/* GCC writes the sum as a product by -2, which overflows, and its DOM then rules out the result. */
/* { dg-do run { target gcc>=14 x86_64-*-* } } */
/* { dg-options "-O2" } */
static const signed char minus_ones[] = {-1, -1};
_BitInt(2) doubled;
long mode, again = 1, seen;

int main(void)
{
    _BitInt(2) half;
    do {
        if ((int)mode != 3)
            half = minus_ones[again & 1];
        half = half + half;
        doubled = half;
    } while (again == 7);
    seen = doubled;
    return seen != -2;
}
