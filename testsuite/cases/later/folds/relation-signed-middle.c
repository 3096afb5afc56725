/* The mean of two ordered non-negative ints lies between them. */
void dead(void);
void live(void);

int middle_of(int low, int high)
{
    if (low < 0 || low > high)
        return -1;
    int middle = (low + high) / 2;
    if (middle < low || middle > high)
        dead();
    if (middle == high)
        live();
    return middle;
}
