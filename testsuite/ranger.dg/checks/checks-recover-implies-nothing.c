/* After a check that recovers, nothing is known to have held. */
/* { dg-do run } */
/* { dg-options "-O2 -w -fsanitize=bounds,signed-integer-overflow,float-cast-overflow" } */
struct {
    int items[8], rest[8];
} s;
static const struct {
    unsigned char low[4], high[4];
} table = {{0, 1, 2, 3}, {9, 9, 9, 9}};
volatile int reports, sink;

#define HANDLER(name)                                                                              \
    void __ubsan_handle_##name(void)                                                               \
    {                                                                                              \
        reports = (unsigned)reports + 1;                                                           \
    }
HANDLER(out_of_bounds)
HANDLER(add_overflow)
HANDLER(sub_overflow)
HANDLER(float_cast_overflow)

__attribute__((noipa)) void twice(int i, int a)
{
    sink = s.items[i];
    sink = s.items[i];
    sink = a + 3;
    sink = a + 2;
}

__attribute__((noipa)) void through_table(int i)
{
    int k = table.low[i];
    sink = s.items[k];
}

__attribute__((noipa)) void through_conversion(double x)
{
    if (x >= 0 && x < 1000)
        sink = (signed char)x - 0x7fffffff;
}

int main(void)
{
    twice(9, __INT_MAX__);
    if (reports != 4)
        return 1;
    through_table(5);
    if (reports != 6)
        return 2;
    through_conversion(200);
    return reports == 8 ? 0 : 3;
}
