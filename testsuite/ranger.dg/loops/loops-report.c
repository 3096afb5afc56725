/* The report tells each loop's fate, and which checks are only in a slow copy. */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error -fplugin-arg-ranger-report" } */
#include "clear.h"

/* { dg-prune-output ": ranger: " } */
void scatter(const int *where, int n)
{
    for (int i = 0; i < n; i++)
        a[where[i]] = i;
}

/* { dg-final { scan-messages {in 'clear': [^\n]*loops versioned 1} } } */
/* { dg-final { scan-messages {clear.h:6:\d+: ranger: bounds check left in a loop's slow copy} } } */
/* { dg-final { scan-messages {clear.h:5:\d+: ranger: loop versioned: 1 of 1 checks} } } */
/* { dg-final { scan-messages {:8:\d+: ranger: loop not versioned: its checks depend on values that change} } } */
