/* A test of the first iteration does not peel the loop before the loop optimisers. */
/* { dg-options "-O2 -fdump-tree-ranger-thread-details" } */
/* { dg-without-gcc-threads } */
void one(void), two(void), three(void);

void first_time(int (*more)(void))
{
    int is_first = 1;
    do {
        if (is_first)
            one();
        two();
        is_first = 0;
    } while (more());
}

/* { dg-final { scan-tree-dump-not "Threaded path" ranger-thread1 } } */
/* { dg-final { scan-tree-dump-not "Threaded path" ranger-thread2 } } */
/* { dg-final { scan-tree-dump {Refused path [0-9>-]+: it would change the shape of a loop} ranger-thread2 } } */
