/* The guard does arithmetic on pointers that the loop never gets to, and for which it is undefined.
   That must tell the code after it nothing. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include "slice.h"

struct triple {
    int a, b, c;
};

int out[100];
char is_used[100];

#define SUM(name, fails, term)                                                                     \
    KERNEL int name(char *begin, char *end, int n)                                                 \
    {                                                                                              \
        int sum = 0;                                                                               \
        for (int i = 0; i < n; i++) {                                                              \
            if (is_used[i]) {                                                                      \
                if (fails)                                                                         \
                    __builtin_trap();                                                              \
                sum += out[i];                                                                     \
            }                                                                                      \
            sum += term;                                                                           \
        }                                                                                          \
        return sum;                                                                                \
    }

SUM(words, i >= (int *)end - (int *)begin, (end - begin) & 3)
SUM(triples, i >= (struct triple *)end - (struct triple *)begin, end - begin < 12 ? 1 : 100)
SUM(marker, i >= end - begin, end > begin ? 100 : 1)
SUM(margin, begin + i >= end - 16, begin < end ? 100 : 1)

int main(void)
{
    static char text[100];
    if (words(text, text + 77, 9) != 9 || triples(text, text + 8, 9) != 9 ||
        marker((char *)-1, text, 9) != 9 || margin(text, 0, 9) != 9)
        __builtin_abort();
}
