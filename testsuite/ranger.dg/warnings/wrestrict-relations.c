/* Offsets and sizes are ranges and relations. */
/* { dg-options "-O0 -Wrestrict" } */
#include <string.h>
size_t n;
struct pair {
    char first[8], second[8];
};

void global_size(char *d)
{
    if (n > 10 && n < 20)
        memcpy(d, d + 2, n); /* { dg-warning "'memcpy' accessing between 11 and 19 bytes" } */
}

void related(char *w, size_t gap, size_t count)
{
    if (gap > 1000 || count > 1000 || !gap)
        return;
    if (count > gap)
        mempcpy(w + gap, w, count); /* { dg-warning "overlaps" } */
    else
        memcpy(w + gap, w, count);
}

void shift(char *p)
{
    strcpy(p, p + 1); /* { dg-warning "may overlap" } */
}

void members(struct pair *p)
{
    strcpy(p->first, p->second);
    strcat(p->second, p->first);
}
/* { dg-additional-options "-D_GNU_SOURCE" } */
