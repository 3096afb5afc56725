/* Without our pass, GCC's own gives its warning, false as it is. */
/* { dg-options "-O0 -Wformat-overflow=2 -fplugin-arg-ranger-disable=sprintf" } */
unsigned ticket;
char text[4];

void show(void)
{
    if (ticket <= 999)
        __builtin_sprintf(text, "%u", ticket); /* { dg-warning "format-overflow" } */
}
