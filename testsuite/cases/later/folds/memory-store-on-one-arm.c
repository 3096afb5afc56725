/* The field was checked, and may then have been set to 3. */
void dead(void);
void live(void);

int retry_limit(int *limit, int *other, int reset)
{
    if (*limit < 0 || *limit > 20)
        return -1;
    if (reset)
        *other = 3;
    if (*limit > 20)
        dead();
    if (*limit == 20)
        live();
    return *limit;
}
