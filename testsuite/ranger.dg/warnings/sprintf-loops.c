/* Loops that run downwards, and loops that count a number's digits. */
/* { dg-options "-O2 -Wall" } */
#include <stdio.h>

void use(char *);

void hex_from_the_end(const unsigned char *digest)
{
    char text[32];
    for (int i = 15; i >= 0; i--) /* { dg-prune-output "note:" } */
        sprintf(text + 2 * i, "%02x", digest[i]); /* { dg-warning "terminating nul" } */
    use(text);
}

void hex_with_room(const unsigned char *digest)
{
    char text[33];
    for (int i = 15; i >= 0; i--)
        sprintf(text + 2 * i, "%02x", digest[i]);
    use(text);
}

void counted(unsigned word)
{
    char text[5];
    unsigned number = word & 0xfffff;
    int digits = 0;
    for (unsigned rest = number; rest; rest /= 10)
        digits++;
    if (digits > 4)
        return;
    sprintf(text, "%u", number);
    use(text);
}

void counted_from_the_first(unsigned word)
{
    char text[5];
    unsigned number = word & 0xfffff, rest = number;
    int digits = 0;
    do
        digits++;
    while (rest /= 10);
    if (digits < 5)
        sprintf(text, "%u", number);
    use(text);
}

void nul_not_counted(unsigned word)
{
    char text[5];
    unsigned number = word & 0xfffff;
    int digits = 0;
    for (unsigned rest = number; rest; rest /= 10)
        digits++;
    if (digits > 5)
        return;
    sprintf(text, "%u", number); /* { dg-warning "terminating nul" } */
    use(text);
}

/* { dg-final { scan-messages "2 bytes are left in the first iteration of this loop" } } */
