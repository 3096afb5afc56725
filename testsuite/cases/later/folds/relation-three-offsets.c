/* i + 3 < j and j + 2 <= n leave room for five more. */
void dead(void);
void live(void);

int spaced(int i, int j, int n)
{
    if (i + 3 >= j || j + 2 > n)
        return 0;
    if (i + 5 >= n)
        dead();
    if (i + 6 == n)
        live();
    return n - i;
}
