/* A pointer that a test has chosen is judged for each choice that can reach the call. */
/* { dg-options "-O2 -Wall" } */
#include <stdio.h>
#include <string.h>

void trace(void);

void greet(char *text, int is_anonymous)
{
    const char *name = is_anonymous ? NULL : "you";
    if (is_anonymous)
        trace();
    sprintf(text, "%s!", name); /* { dg-warning "argument is null" } */
}

void greet_known(char *text, const char *name, int is_anonymous)
{
    const char *shown = is_anonymous ? NULL : name;
    trace();
    if (!is_anonymous)
        sprintf(text, "%s!", shown);
    if (shown)
        sprintf(text, "%s?", shown);
}

void shift(char *text, int is_near)
{
    const char *from = is_near ? text : text + 100;
    if (is_near)
        trace();
    memcpy(text + 1, from, 10); /* { dg-warning "overlaps" } */
}

void shift_far(char *text, const char *other, int is_near)
{
    const char *from = is_near ? text : other;
    trace();
    if (!is_near)
        memcpy(text + 1, from, 10);
    if (from != text)
        memcpy(text + 2, from, 10);
}
