/* GCC sees each of these faults only in a threaded copy, where the search finds no witness. */
/* { dg-do compile { target gcc>=12 } } */
/* { dg-options "-O2 -Wall" } */
#include <stdlib.h>
#include <string.h>

void enter(void), leave(void), use(void *);

#define TRACED(call)                                                                               \
    char buffer[8];                                                                                \
    if (is_long)                                                                                   \
        enter();                                                                                   \
    call;                                                                                          \
    if (is_long)                                                                                   \
        leave();                                                                                   \
    use(buffer)

void from_table(const char *text, int is_long)
{
    static const int sizes[] = {4, 32};
    TRACED(memcpy(buffer, text, sizes[is_long != 0])); /* { dg-warning "memcpy" } */
}

void from_literals(int is_long)
{
    const char *text = is_long ? "far too long a text" : "short";
    TRACED(strcpy(buffer, text)); /* { dg-warning "cpy" } */
}

void from_truth(const char *text, _Bool is_long)
{
    TRACED(memcpy(buffer, text, 4 + 28 * is_long)); /* { dg-warning "memcpy" } */
}

void from_real(const char *text, int is_long)
{
    double size = is_long ? 32 : 4;
    TRACED(memcpy(buffer, text, size)); /* { dg-warning "memcpy" } */
}

void from_builtin(const char *text, int is_long)
{
    unsigned mask = is_long ? ~0u : 3;
    TRACED(memcpy(buffer, text, __builtin_popcount(mask))); /* { dg-warning "memcpy" } */
}

void *allocated(int is_long)
{
    long size = is_long ? -1 : 8;
    void *block;
    TRACED(block = malloc(size)); /* { dg-warning "exceeds maximum object size" } */
    return block;
}
