/* The notes give the range, the lines that made it, and a size that would do. */
/* { dg-options "-O2 -Wall" } */
char text[3];

void show(int n)
{
    if (n < 0 || n > 100)
        return;
    __builtin_sprintf(text, "%d", n); /* { dg-warning "terminating nul" } */
}
/* { dg-final { scan-messages "'n' is in .0, 100. here, from the test at line 7; 100 needs 3 bytes" } } */
/* { dg-final { scan-messages "destination of size 3; 4 would be enough" } } */
