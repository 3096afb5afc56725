/* Stars, positions, modifiers and wide characters. */
/* { dg-options "-O0 -Wformat-overflow=2" } */
#include <stdio.h>
#include <wchar.h>
char four[4];

void formats(int any, wint_t letter, double real)
{
    sprintf(four, "%*d", 3, 1);
    sprintf(four, "%*d", -4, 1); /* { dg-warning "terminating nul" } */
    sprintf(four, "%2$.*1$s", 3, "abcdef");
    sprintf(four, "%2$.*1$s", 5, "abcdef"); /* { dg-warning "writing 5 bytes" } */
    sprintf(four, "%hhu", any);
    sprintf(four, "%hu", any); /* { dg-warning "between 1 and 5 bytes" } */
    sprintf(four, "%lc", letter); /* { dg-warning "up to 6 bytes" } */
    if (real >= 0.25 && real < 9.9)
        sprintf(four, "%.1f", real);
    if (real >= 0.25 && real < 9.99)
        sprintf(four, "%.1f", real); /* { dg-warning "terminating nul" } */
}
