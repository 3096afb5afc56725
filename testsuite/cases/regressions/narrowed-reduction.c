/* flags: -O3 -fopt-info-vec */
/* shows: loop vectorized */
/* Given a tight range for the sum, GCC 12's vectorizer narrows the additions and then gives up. */
int distance(const unsigned char *a, const unsigned char *b, int stride)
{
    int sum = 0;
    for (int row = 0; row < 8; row++, a += stride, b += stride) {
        sum += __builtin_abs(a[0] - b[0]);
        sum += __builtin_abs(a[1] - b[1]);
        sum += __builtin_abs(a[2] - b[2]);
        sum += __builtin_abs(a[3] - b[3]);
    }
    return sum;
}
