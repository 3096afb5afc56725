/* A bound found later for one of two equal values holds for the other. */
void dead(void);
void live(void);

int same_small(int sent, int echoed, int *log)
{
    if (sent != echoed)
        return -1;
    log[0] = sent;
    if (echoed > 99)
        return -2;
    if (sent > 99)
        dead();
    if (sent == 99)
        live();
    return 0;
}
