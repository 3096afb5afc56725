/* A callee is judged with the arguments of each call, and a variable by all its stores. */
/* { dg-options "-O0 -Wformat-overflow=2" } */
char three[3];
static unsigned char state;

static int clamp(int value, int most)
{
    return value < 0 ? 0 : value > most ? most : value;
}

void set(unsigned to)
{
    state = to % 100;
}

void show(int value)
{
    __builtin_sprintf(three, "%d", clamp(value, 99));
    __builtin_sprintf(three, "%d", clamp(value, 100)); /* { dg-warning "terminating nul" } */
    __builtin_sprintf(three, "%d", state);
}
