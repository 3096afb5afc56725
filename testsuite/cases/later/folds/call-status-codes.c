/* The callee returns -2, -1, 0 or 4 and nothing between. */
void dead(void);
void live(void);

static __attribute__((noinline)) int classify(int value)
{
    if (value < 0)
        return -1;
    if (value > 5000)
        return -2;
    return value & 4;
}

int handle(int value)
{
    int status = classify(value);
    if (status == 2)
        dead();
    if (status == 4)
        live();
    return status;
}
