/* An object that may change behind our back is not summed up from the stores that we see. */
/* { dg-do compile } */
/* { dg-options "-O2 -fPIC -fdump-tree-rvrp3" } */
void live(void);
void keep(int *);

int public;
static volatile int shaky;
static __attribute__((used)) int marked;
static __attribute__((noinit)) int left_over;
static int escaping, punned;
static _Atomic int shared;
static int aliased;
extern int other_name __attribute__((alias("aliased")));
__attribute__((weak)) const int weak_table[2] = {1, 2};

void set(int x)
{
    public = shaky = marked = left_over = escaping = punned = aliased = x & 1;
    shared += x;
    keep(&escaping);
    ((char *)&punned)[1] = x;
}

#define TEST(name, value)                                                                          \
    void test_##name(int i)                                                                        \
    {                                                                                              \
        if ((value) > 2)                                                                           \
            live();                                                                                \
    }

TEST(public, public)
TEST(shaky, shaky)
TEST(marked, marked)
TEST(left_over, left_over)
TEST(escaping, escaping)
TEST(punned, punned)
TEST(shared, shared)
TEST(aliased, aliased)
TEST(weak, weak_table[i])

/* { dg-final { scan-tree-dump-times {live \(} 9 rvrp3 } } */
