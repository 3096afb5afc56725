/* The bytes of a big-endian constant are not read in the order of its initialiser. */
/* { dg-do run } */
/* { dg-options "-O2" } */
/* { dg-verify } */
struct __attribute__((scalar_storage_order("big-endian"))) S {
    unsigned short a[2];
    unsigned b;
};
static const struct S s = {{0x0102, 0x0304}, 0x05060708};
__attribute__((noipa)) int f(unsigned long i)
{
    return ((const unsigned char *)(const void *)&s)[i & 2];
}

int main(void)
{
    return f(0) != 1;
}
