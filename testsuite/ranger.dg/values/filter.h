void filter(const int *in, int *restrict out, int n, int bias)
{
    for (int i = 0; i < n; i++)
        out[i] = bias - 3 * in[i] - 5 * in[i + 1];
}
