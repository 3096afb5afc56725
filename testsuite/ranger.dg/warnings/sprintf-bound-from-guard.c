/* The size and the destination both come from one guarded value. */
/* { dg-options "-O0 -Wformat-truncation" } */
char buf[64];

void tail(unsigned long n, int a, int b)
{
    if (a < 1 || a > 99 || b < 1 || b > 99)
        return;
    if (n == 3)
        __builtin_snprintf(buf + sizeof buf - n, n, "%d%d", a, b); /* { dg-warning "may be truncated" } */
    if (n == 5)
        __builtin_snprintf(buf + sizeof buf - n, n, "%d%d", a, b);
}
