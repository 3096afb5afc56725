/* Two stores that become one vector still pass the end of whichever array was chosen. */
/* { dg-do compile { target x86_64-*-* gcc>=12 } } */
/* { dg-options "-O2" } */
extern char header[4], trailer[6];

void mark(int skip)
{
    char *first = header + skip, *second = trailer + skip;
    char *lower = first < second ? first : second;
    lower[5] = 1; /* { dg-warning "writing 2 bytes into a region of size 1" } */
    lower[6] = 2;
}
