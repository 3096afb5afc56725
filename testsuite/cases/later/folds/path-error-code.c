/* The status is 0 only where the size passed its test. */
void dead(void);
void live(void);

int open_block(unsigned size, unsigned *calls)
{
    int status = 0;
    if (size > 4096) {
        status = -7;
        calls[1]++;
    }
    calls[0]++;
    if (status != 0)
        return status;
    if (size > 4096)
        dead();
    if (size == 4096)
        live();
    return 0;
}
