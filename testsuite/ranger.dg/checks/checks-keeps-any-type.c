/* What holds a check in place is valid for every type. */
/* { dg-do assemble } */
/* { dg-options "-O3 -ftrapv -fsanitize=signed-integer-overflow -Wno-psabi" } */
typedef int narrow __attribute__((vector_size(8)));
typedef int usual __attribute__((vector_size(16)));
typedef long wide __attribute__((vector_size(128)));
typedef struct { long words[9]; } large;
typedef struct { } empty;
struct fields { int bits : 5; long long more : 40; } fields;

#define CALLS(name, type)                                                                          \
    type name##_source(int) __attribute__((const));                                                \
    void name##_calls(type *out, int count)                                                        \
    {                                                                                              \
        for (int i = 0; i < count; i++)                                                            \
            out[i] = name##_source(i * count);                                                     \
    }
#define SUMS(name, type)                                                                           \
    CALLS(name, type)                                                                              \
    void name##_sums(type *out, type *in, int count)                                               \
    {                                                                                              \
        type zero = {0};                                                                           \
        for (int i = 0; i < count; i++)                                                            \
            out[i] = (zero + 1) * in[i] - out[0] * in[0] + (zero + 3) * (zero + 4);                \
    }

SUMS(narrow, narrow)
SUMS(usual, usual)
SUMS(wide, wide)
SUMS(complex, _Complex int)
SUMS(longest, long long)
#ifdef __SIZEOF_INT128__
SUMS(double_word, __int128)
#endif
#ifdef __BITINT_MAXWIDTH__
SUMS(odd, _BitInt(37))
SUMS(huge, _BitInt(300))
#endif
CALLS(real, long double)
CALLS(complex_real, _Complex double)
CALLS(large, large)
CALLS(empty, empty)
CALLS(flag, _Bool)

void in_fields(int count)
{
    for (int i = 0; i < count; i++)
        fields.more = fields.more * fields.more + fields.bits;
}
