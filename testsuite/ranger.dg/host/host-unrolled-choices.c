/* The copies of an unrolled choice all test the same way, whatever their names' numbers are. */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O3 -fdump-tree-vect-optimized" } */
static unsigned char saturate(int level)
{
    return !(level & ~255) ? level : level < 0 ? 0 : 255;
}

void brighten(const unsigned char *noise, unsigned char *pixels, int stride)
{
    for (int row = 0; row < 8; row++, pixels += stride, noise += 8)
        for (int column = 0; column < 8; column++)
            pixels[column] = saturate(pixels[column] + ((noise[column] - 100) >> 3));
}

/* { dg-final { scan-tree-dump "optimized: loop vectorized" vect } } */
