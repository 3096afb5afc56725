/* A malformed format is -Wformat's business. */
/* { dg-options "-O2 -Wformat-overflow=2 -Wno-format" } */
char text[8];

void malformed(int n)
{
    __builtin_sprintf(text, "%", n);
    __builtin_sprintf(text, "%0$d", n);
    __builtin_sprintf(text, "%y%d", n);
    __builtin_sprintf(text, "%9$s", n);
    __builtin_sprintf(text, "%s", n);
}
