/* The early threader spares these loops only if they may be vectorized; see interface.exp. */

int a[100];
float data[100];

void threaded(int n)
{
    for (int i = 0; i < n; i++) {
        float weight = data[i] > 3 ? 1 : 0;
        if (weight > 0.5f)
            data[i] = 2;
        else
            a[i]++;
    }
}

void clamped(int n)
{
    for (int i = 0; i < n; i++) {
        float x = data[i];
        if (x > 3)
            x = 3;
        if (x < 0)
            x = 0;
        data[i] = x;
    }
}

int main(void)
{
    threaded(100);
    clamped(100);
    return 0;
}
