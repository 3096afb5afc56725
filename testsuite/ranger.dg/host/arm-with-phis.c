/* A test is not dropped because its arm, which also enters the loop, holds nothing but PHIs. */
/* { dg-do run } */
/* { dg-options "-O2" } */
int backlog;

static void drain(int is_open)
{
    for (int just_opened = 0; backlog != just_opened - 1;) {
        just_opened = !is_open;
        is_open = is_open ? is_open : 1;
    }
}

int waiting, state;

int main(void)
{
    extern unsigned alarm(unsigned);
    alarm(10);
    for (state = 1; waiting;)
        state = 2;
    drain(0);
    return 0;
}
