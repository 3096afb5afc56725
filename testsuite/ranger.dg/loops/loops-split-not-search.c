/* A loop that its data may end at once is too short to split, unless that removes checks. */
/* { dg-options "-O2 -fopt-info-optimized" } */
/* { dg-prune-output "optimized:" } */
unsigned long make_room(float *keys, int *values, unsigned long count, unsigned long room, float key)
{
    unsigned long at = count;
    for (; at > 0 && keys[at - 1] > key; at--) {
        if (at < room) {
            keys[at] = keys[at - 1];
            values[at] = values[at - 1];
        }
    }
    return at;
}

/* { dg-final { scan-messages-not "loop split" } } */
