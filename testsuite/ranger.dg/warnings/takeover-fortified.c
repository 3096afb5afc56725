/* A fortified call gets one warning, on the user's line. */
/* { dg-options "-O2 -Wall -D_FORTIFY_SOURCE=2" } */
#include <stdio.h>
#include <string.h>
char text[8];

void literal(void)
{
    sprintf(text, "far too long"); /* { dg-warning "format-overflow|stringop-overflow" } */
}

void number(unsigned n)
{
    sprintf(text, "%u", n | 0x10000000); /* { dg-warning "format-overflow" } */
}

void overlap(void)
{
    memcpy(text, text + 1, 4); /* { dg-warning "restrict" } */
}
/* { dg-final { scan-messages-times "warning: " 3 } } */
