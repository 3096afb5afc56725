/* GCC may count the words between two pointers before a loop that never does. */
/* Later GCCs get this wrong by themselves. */
/* { dg-do run { target gcc<=12 } } */
/* { dg-options "-O3" } */
int out[100];

__attribute__((noipa)) int scan(char *begin, char *end, int n, unsigned char words,
                                const char *is_aligned)
{
    int odd = 0;
    long bytes = end - begin;
    for (int i = 0; i < n; i++) {
        if (is_aligned[i]) {
            if ((int *)end - (int *)begin == words)
                out[i] = 1;
            else
                out[i + 1] = 5;
        }
        if ((bytes | i * 4) & 3)
            out[50]++, odd++;
    }
    return odd;
}

int main(void)
{
    static char text[100], never[9];
    return scan(text, text + 13, 9, 3, never) != 9;
}
