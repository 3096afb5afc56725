/* The sum's only use is in an address, and what is loaded there turns out not to matter. */
/* { dg-do run } */
/* { dg-options "-O2 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" } */
/* { dg-expect-trap } */
volatile int sink;

__attribute__((noipa)) int peek(const char *text, int at)
{
    int later = at + 5, letter = text[later];
    unsigned count = 0;
    for (unsigned i = 0; i < 99; i++)
        count += sink & 1;
    return letter & count / 100;
}

int main(void)
{
    return peek("", __INT_MAX__);
}
