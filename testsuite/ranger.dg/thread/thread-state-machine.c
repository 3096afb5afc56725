/* Each state goes straight to the next, but only after the loop optimisers. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-ssa-phiopt -fdump-tree-ranger-thread-details -fdump-tree-optimized" } */
/* { dg-without-gcc-threads } */
/* { dg-needs-plugin { target x86_64-*-* } } */
/* { dg-verify } */
enum state { START, WORD, NUMBER, QUOTED, ESCAPE, COMMENT };

__attribute__((noipa)) unsigned scan(const char *text)
{
    enum state state = START;
    unsigned sum = 0;
    for (char c; (c = *text++);) {
        switch (state) {
        case START:
            if (c == '"')
                state = QUOTED;
            else if (c == '#')
                state = COMMENT;
            else if (c >= 'a')
                state = WORD;
            else if (c >= '0')
                state = NUMBER;
            break;
        case WORD:
            sum += 1;
            if (c == ' ')
                state = START;
            break;
        case NUMBER:
            sum += 10;
            if (c == ' ')
                state = START;
            break;
        case QUOTED:
            sum += 100;
            if (c == '\\')
                state = ESCAPE;
            else if (c == '"')
                state = START;
            break;
        case ESCAPE:
            sum += 1000;
            state = QUOTED;
            break;
        case COMMENT:
            sum += 10000;
            if (c == '\n')
                state = START;
            break;
        }
    }
    return sum;
}

int main(void)
{
    if (scan("ab 123 \"x\\\"\" #y\nzz") != 21333)
        __builtin_abort();
}

/* { dg-final { scan-tree-dump-not "past: switch" ranger-thread2 } } */
/* { dg-final { scan-tree-dump "past: switch" ranger-thread3 { target x86_64-*-* } } } */
/* { dg-final { scan-tree-dump-not {switch \(} optimized } } */
