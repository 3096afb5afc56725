/* GCC's VRP replaces a pointer by the address that it equals, in time for the inliner and for
   _FORTIFY_SOURCE. */
/* { dg-do run } */
/* { dg-options "-O2 -g -fcompare-debug -fdump-tree-optimized" } */
#define TEST __attribute__((noipa))

struct {
    int count;
    char text[16];
} line;

static int minus(int a, int b)
{
    return a - b;
}

TEST int compare(int (*order)(int, int), int a, int b)
{
    return order == minus ? order(a, b) : 0;
}

TEST void copy(char *to, const char *from, unsigned size)
{
    if (to != line.text)
        return;
    char *rest = to + 1;
    *to = '>';
    __builtin___memcpy_chk(rest, from, size, __builtin_object_size(rest, 0));
}

TEST int first(const char *text, int is_forced)
{
    return is_forced || text == line.text ? *text : 0;
}

int main(void)
{
    copy(line.text, "ab", 2);
    if (compare(minus, 5, 3) != 2 || first(line.text, 0) != '>' || first("x", 1) != 'x' ||
        line.text[2] != 'b')
        __builtin_abort();
}

/* { dg-final { scan-assembler "__memcpy_chk" } } */
/* { dg-final { scan-tree-dump-not {= (minus|order\S*) \(} optimized } } */
