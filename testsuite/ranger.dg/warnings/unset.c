/* A variable that is proved to be set wherever it is read gets no warning; the others keep theirs. */
/* { dg-options "-O2 -Wall" } */

int get(void);
void put(int);

void same_relation_twice(char *text, int count)
{
    for (int i = 0; i < count; i++) {
        char saved;
        if (i < count - 1) {
            saved = text[2 * i + 2];
            text[2 * i + 2] = 0;
        }
        if (get() == 3)
            return;
        put(text[i]);
        if (get())
            break;
        if (i < count - 1)
            text[2 * i + 2] = saved;
    }
}

void flag_in_loop(void)
{
    int last, count = 0;
    while (get()) {
        if (count > 0)
            put(last);
        last = get();
        count++;
    }
}

void other_relation(int i, int count)
{
    int saved;
    if (i < count - 1)
        saved = get();
    put(0);
    if (i < count)
        put(saved); /* { dg-warning "may be used uninitialized" } */
}

void one_use_unguarded(int wanted)
{
    int value;
    if (wanted)
        value = get();
    put(0);
    if (wanted)
        put(value);
    if (get())
        put(value + 1); /* { dg-warning "may be used uninitialized" } */
}

void set_in_some_iterations(void)
{
    int last, count = 0;
    while (get()) {
        if (count > 0)
            put(last); /* { dg-warning "may be used uninitialized" "" { target gcc<=12 } } */
        if (get())
            last = get();
        count++;
    }
}
