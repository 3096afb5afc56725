/* Loops that stock GCC vectorizes, and whose shape a harmless edit before them could spoil. */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-O3 -fdump-tree-vect-optimized" } */
void two_limits(float *levels, int first, int last, int count)
{
    for (int i = first; i < last - first && i < count; i++)
        levels[i] = 1;
}

double norm(int count, const double *values);

void triangle(int count, const double *rows, double *in, double *out, double scale)
{
    for (int row = 1; row <= count; row++)
        out[row] *= in[row];
    if (norm(count, out) == 0)
        return;
    for (int row = 1; row <= count; row++)
        in[row] /= scale;
    int next = 1;
    for (int row = 1; row <= count; row++) {
        double sum = 0;
        for (int column = row; column <= count; column++)
            sum += rows[next++] * in[column];
        out[row] = sum;
    }
}

/* { dg-final { scan-tree-dump ":6:\[0-9\]+: optimized: loop vectorized" vect { target gcc<13 } } } */
/* { dg-final { scan-tree-dump ":23:\[0-9\]+: optimized: loop vectorized" vect } } */
