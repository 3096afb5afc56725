/* With LTO the warning comes when the file is compiled, and not again when it is linked. */
/* { dg-do link } */
/* { dg-options "-O2 -flto -Wformat-overflow=1" } */
char text[2];

int main(int count, char **words)
{
    __builtin_sprintf(text, "%d", count & 127); /* { dg-warning "format-overflow" } */
    return __builtin_puts(text);
}
/* { dg-final { scan-messages-times "warning: " 1 } } */
