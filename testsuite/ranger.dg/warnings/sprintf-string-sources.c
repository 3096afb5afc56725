/* Lengths come from tables, choices, guards and earlier writes. */
/* { dg-options "-O0 -Wformat-overflow=2" } */
#include <stdio.h>
#include <string.h>
static const char *const names[] = {"red", "green", "ultramarine"};
static const char rows[][12] = {"one", "three", "seventeen"};
char out[8];

void tables(unsigned i)
{
    sprintf(out, "<%s>", names[i & 1]);
    sprintf(out, "<%s>", names[i % 3]); /* { dg-warning "between 3 and 11 bytes" } */
    sprintf(out, "<%s>", rows[i & 1]);
    sprintf(out, "<%s>", rows[i % 3]); /* { dg-warning "between 3 and 9 bytes" } */
}

void choice(int is_long)
{
    const char *word = is_long ? "considerable" : "small";
    if (!is_long)
        sprintf(out, "<%s>", word);
    else
        sprintf(out, "<%s>", word); /* { dg-warning "writing 12 bytes" } */
}

void writes(const char *given)
{
    char word[100];
    strncpy(word, given, 5);
    word[5] = 0;
    sprintf(out, "<%s>", word);
    strcat(word, "!");
    sprintf(out, "<%s>", word); /* { dg-warning "terminating nul" } */
}
