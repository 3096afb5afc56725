/* A test is not dropped because its arm, which also enters the loop, holds nothing but PHIs. */
/* { dg-do run } */
/* { dg-options "-O2" } */
int backlog = 7;

static void drain(int is_open)
{
    for (int just_opened = 0; !just_opened + backlog != 7;) {
        just_opened = !is_open;
        if (!is_open)
            is_open = 1;
    }
}

int waiting, state;

int main(void)
{
    extern unsigned alarm(unsigned);
    alarm(10);
    int next = 1;
    while (waiting)
        next = 2;
    state = next;
    drain(0);
    return 0;
}
