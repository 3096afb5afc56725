/* `left:` and `fails:` give the kind and the reason of each check on their line.  Other lines have
   none. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define SHIFTED(value, count) (value >> count)

struct list { unsigned length; int items[8], last; };
int odd[100];
void use(int);
int next(void);

void two_shifts(unsigned x, int m, int n)
{
    use(x >> m); /* left: shift 'm' is not known to be at least 0 and less than 32; it comes from the caller */
    use(x << n); /* left: shift 'n' is not known */
    use(x >> next()); /* left: shift 'next()' is not known to be at least 0 and less than 32; it comes from the call at line 18 */
    use(x / (unsigned)next()); /* left: division '(unsigned)next()' is not known to differ from 0 */
    use(SHIFTED(x, next())); /* left: shift 'count' is not known */
    if (x == 7) __builtin_trap(); /* left: assertion 'x' is not known to differ from 7 */
}

void reloaded(struct list *list)
{
    if (list->length < 8) {
        use(0);
        use(list->items[list->length]); /* left: bounds 'list->length' is not known to be less than 8; the call at line 27 may change it */
    }
}

int spread(const unsigned char *bytes, int scale)
{
    use(odd[bytes[0]]); /* left: bounds 'bytes[0]' is not known to be less than 100 (it is in [0, 255]) */
    return scale * /* left: signed-overflow 'scale * (bytes[1] | ']')' is not known to fit in 32 bits */
           (bytes[1] | ']');
}

void copy(const char *from, unsigned n)
{
    char to[40];
    memcpy(to, from, n); /* left: fortify 'n' is not known to be at most 40 */
    use(to[*from & 3]);
}

int carries(unsigned a, unsigned b) { return a + b < a; }
unsigned guarded_sum(unsigned a, unsigned b)
{
    if (a + b < a) abort(); /* left: assertion */
    return a + b;
}
int built_in(int a, int *b) { return __builtin_mul_overflow(a, *b, b); } /* left: overflow-builtin */

int past_end(void) { return odd[100]; } /* fails: bounds the index is 100, and must be less than 100 */
int too_far(int x) { int n = 40; return x >> n; } /* fails: shift 'n' is 40, and must be less than 32 */
int by_zero(int x) { int z = 0; return x / z; } /* fails: division 'z' is 0 */
int literal(void) { return 1 << 40; } /* fails: shift '1 << 40' fails */
int largest(void) { int m = 2147483647; return m + 1; } /* fails: signed-overflow 'm + 1' cannot fit */
void asserts(void) { int n = 3; assert(n < 2); } /* fails: assertion 'assert(n < 2)' fails */
void spills(const char *s) { char b[4]; memcpy(b, s, 9); use(b[*s & 3]); } /* fails: fortify the length is 9 */

int behind_test(int x, int n)
{
    if (n > 40)
        return x >> n; /* fails: shift 'n' */
    return 0;
}

static inline int shifted(int x, int n) { return x >> n; } /* fails: shift */
int inlined(int x) { return x ? shifted(x, 33) : 1; }
int never_inlined(int x) { int n = 40; return n < 32 ? shifted(x, n) : 0; }

/* GCC's threading and unrolling make copies of these that fail. */
int on_one_path(int x, int c) { int n = c ? 40 : 1; return x >> n; } /* left: shift */
void unrolled(int n) { int two[2] = {1, 2}; for (int i = 0; i < n; i++) use(two[i]); } /* left: bounds */
void either(int a) { int b = 0; assert(a || b); } /* left: assertion */
void gives_up(void) { abort(); }

void one_too_many(void) { for (int i = 0; i <= 100; i++) use(odd[i]); } /* fails: bounds 'i' is in [0, 100], and must be less than 100 */
void just_enough(void) { for (int i = 99; i >= 0; i--) use(odd[i]); }
void may_stop(void) { for (int i = 0; i <= 100 && next(); i++) use(odd[i]); } /* left: bounds */

int seven[7];

int *address(int i)
{
    return &seven[i]; /* left: bounds 'i' is not known to be at least 0 and at most 7 */
}

unsigned bucket(unsigned hash, unsigned size)
{
    unsigned index;
    index = hash % size; /* left: division 'size' is not known to differ from 0 */
    return index;
}

int narrowed(short m)
{
    m = m << 1 | 1; /* left: shift 'm << 1' is not known to shift */
    return m;
}

int folded_away(int k)
{
    return 0 & (1 << k); /* left: shift 'k' is not known */
}
