/* A branch that RVRP folds, and that GCC's passes before it do not. */
void link_error(void);

int redundant(int low, int middle, int high)
{
    if (low >= middle || middle >= high)
        return 0;
    if ((long long)high - low < 2)
        link_error();
    return 1;
}
