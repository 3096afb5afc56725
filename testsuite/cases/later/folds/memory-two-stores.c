/* The reload sees one of two stored values, both below 64. */
void dead(void);
void live(void);

int overwrite(int *first, int *second, unsigned value)
{
    *first = value & 63;
    *second = 7;
    int seen = *first;
    if (seen < 0 || seen > 63)
        dead();
    if (seen == 63)
        live();
    return seen;
}
