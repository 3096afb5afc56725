/* What sprintf returns follows from its format, unless the call may fail. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-optimize-strlen -fdisable-tree-strlen1" } */
/* { dg-prune-output "disable pass" } */
/* { dg-verify } */
/* { dg-needs-plugin } */
#include <stdio.h>
#include <wchar.h>
void dead(void);
char text[64];

__attribute__((noipa)) void widths(unsigned short port, int any)
{
    int length = snprintf(text, sizeof text, "%s:%u", "host", port);
    if (length < 6 || length > 10)
        dead();
    if (sprintf(text, "%hhx", any) > 2)
        dead();
}

__attribute__((noipa)) int fails_on_wide(wint_t letter)
{
    return snprintf(text, sizeof text, "%lc", letter) < 0;
}

__attribute__((noipa)) int fails_on_precision(void)
{
    return snprintf(text, sizeof text, "%.2147483648s", "abc") < 0;
}

int main(void)
{
    widths(0, -1);
    widths(65535, 0);
    return !fails_on_wide(0xd800) || !fails_on_precision();
}
