/* -Wnonnull needs the null that a test has found to be put in the call. */
/* { dg-options "-O2 -Wall" } */
/* { dg-prune-output "note:|In function" } */

void take(const char *text) __attribute__((nonnull));

void pass_on(const char *text)
{
    if (!text)
        take(text); /* { dg-warning "null where non-null expected" } */
}
