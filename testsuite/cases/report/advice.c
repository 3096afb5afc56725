/* A line that says `advice:` must get that advice, and following it must remove the check. */
#include <assert.h>
#include <stdlib.h>

struct list { unsigned length; int items[8]; int *data; };
int samples[4096], table[256], odd[100];
void use(long long);

void count_up(int n)
{
    for (int i = 0; i < n; i++)
        use(samples[i]); /* advice: add assert(n <= 4096) before line 11 */
}

void both_ends(int from, int to)
{
    for (int i = from; i <= to; i++)
        use(odd[i]); /* advice: add assert(from >= 0 && to <= 99) before line 17 */
}

void count_down(int n)
{
    for (int i = n - 1; i >= 0; i--)
        use(odd[i]); /* advice: add assert(n <= 100) before line 23 */
}

void ahead(unsigned char n)
{
    for (int i = 0; i < n; i++)
        use(odd[2 * i + 1]); /* advice: add assert(n <= 50) before line 29 */
}

void fixed_count(const unsigned *words, int count)
{
    while (*words) {
        use(*words >> count); /* advice: add assert(count >= 0 && count <= 31) before line 35 */
        words += *words & 1;
    }
}

void fixed_divisor(const int *values, int divisor)
{
    while (*values) {
        use(*values / divisor); /* advice: add assert(divisor > 0) before line 43 */
        values += *values & 1;
    }
}

void reloaded(struct list *list)
{
    if (list->length < 8) {
        use(0);
        use(list->items[list->length]); /* advice: copy 'list->length' to a local variable before line 51 */
    }
}

void own_test(struct list *list, unsigned n)
{
    for (unsigned i = 0; i < n; i++) {
        if (i >= list->length) abort(); /* advice: add assert(n <= list->length) before line 59, copy 'list->length' */
        use(list->data[i]);
    }
}

void by_data(const int *x, unsigned word, long long big)
{
    use(table[x[0] ^ x[1]]); /* advice: write table[(x[0] ^ x[1]) & 255] */
    use(word >> x[2]); /* advice: write word >> (x[2] & 31) */
    use(x[3] * x[4]); /* advice: write (long long)x[3] * x[4] */
    use(-x[5]); /* advice: write -(long long)x[5] */
    use(big + x[6]); /* advice: write (unsigned long long)big + x[6] */
}

void accumulate(const int *x)
{
    int sum = 0;
    for (; *x; x++)
        sum += *x ^ 1; /* advice: write sum += (unsigned)(*x ^ 1) */
    use(sum);
}

void tally(const int *x)
{
    int count = *x;
    while (*++x)
        use(count++); /* advice: make 'count' an unsigned int */
}

void shift_signed(const int *x)
{
    int bits = x[0];
    use(bits << 3); /* advice: make 'bits' unsigned */
}

unsigned long shift_by_length(unsigned long n)
{
    int length = n ? 64 - __builtin_clzl(n) : 0;
    return 1UL << length; /* advice: write 1UL << (length & 63) */
}

int eight[8];

int *address(int i)
{
    return &eight[i]; /* advice: write eight[i & 7] */
}

long long initial(int level)
{
    int next = level + 2; /* advice: write (long long)level + 2 */
    return next;
}

int bit(int n)
{
    return 1 << n; /* advice: write 1u << (n & 31) */
}

long long wide_bit(unsigned char n)
{
    return 3LL << n; /* advice: write 3LLu << (n & 63) */
}

#define FIVE 5

int named_bit(int n)
{
    return FIVE << n; /* advice: make 'FIVE' unsigned, and write FIVE << (n & 31) */
}

int by_byte(const int *x, unsigned char n)
{
    int flags = *x;
    return flags << n; /* advice: make 'flags' unsigned, and write flags << (n & 31) */
}

int named_by_byte(unsigned char n)
{
    return FIVE << n; /* advice: make 'FIVE' unsigned, and write FIVE << (n & 31) */
}
