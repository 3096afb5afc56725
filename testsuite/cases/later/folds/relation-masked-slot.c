/* A value masked by size - 1 is below a nonzero size. */
void dead(void);
void live(void);

unsigned probe_slot(unsigned hash, unsigned size)
{
    if (size == 0)
        return 0;
    unsigned slot = hash & (size - 1);
    if (slot >= size)
        dead();
    if (slot + 1 == size)
        live();
    return slot;
}
