/* A bit-field that is as wide as a byte, but lies across two, does not hold memset's byte. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-fre" } */
struct record {
    unsigned low : 4, middle : 8, high : 4;
    int rest[9];
};

__attribute__((noipa)) int middle(int i)
{
    struct record all[4];
    __builtin_memset(all, 0x12, sizeof all);
    return all[i].middle;
}

int main(void)
{
    return middle(1) != 0x21;
}
