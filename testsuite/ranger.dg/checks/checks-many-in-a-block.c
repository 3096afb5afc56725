/* Each check that has passed is a fact about the next ones, and that must not multiply the work. */
/* { dg-options "-O2 -fsanitize=bounds -fsanitize-undefined-trap-on-error" } */
int a[100];

#define STEP i = (i + j) ^ k, j = (j - i) | k, a[i + j] = a[j - i] + a[i ^ j];
#define FOUR STEP STEP STEP STEP

void walk(int i, int j, int k, int go)
{
    if (go) {
        FOUR FOUR FOUR FOUR
    }
}
