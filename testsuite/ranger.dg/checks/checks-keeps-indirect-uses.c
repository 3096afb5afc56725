/* Each sum has a use that stays after the fold, but that GCC then finds pointless. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow" } */
#define CASE __attribute__((noipa))

static const int table[4] = {1, 2, 3, 4};
static int last;
int reports, out[8];

void __ubsan_handle_add_overflow(void *place, void *a, void *b)
{
    reports++;
}

static __attribute__((noinline)) void look_up(int key, int *found)
{
    *found = table[key & 3];
}

CASE void in_outer_test(int a, int b, int c)
{
    if (a + b < c)
        if (table[c & 3] > 4)
            out[0] = 1;
}

CASE void in_either_test(int a, int b, int c)
{
    if (a + b < c || c * b > 7)
        if (table[c & 3] > 4)
            out[0] = 1;
}

CASE int in_static(int a, int b)
{
    last = table[(a + b) & 3];
    return last > 0;
}

CASE int in_output(int a, int b)
{
    int found;
    look_up(a + b, &found);
    return found > 0;
}

CASE int in_vector(int a, int b, int lane)
{
    int __attribute__((vector_size(2 * sizeof(int)))) both = {a + b, b};
    return table[both[lane & 1] & 3] > 0;
}

CASE int in_copy(int a, int b)
{
    struct {
        int x, y;
    } first = {a + b, b}, second;
    second = first;
    return table[second.x & 3] > 0;
}

#define REPORTS(call) (reports = 0, call, reports == 1 ? (void)0 : __builtin_abort())

int main(void)
{
    REPORTS(in_outer_test(__INT_MAX__, 1, 0));
    REPORTS(in_either_test(__INT_MAX__, 1, 0));
    REPORTS(in_static(__INT_MAX__, 1));
    REPORTS(in_output(__INT_MAX__, 1));
    REPORTS(in_vector(__INT_MAX__, 1, 0));
    REPORTS(in_copy(__INT_MAX__, 1));
    return 0;
}
