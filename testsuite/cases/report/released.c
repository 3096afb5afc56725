int table[256], samples[4096];
void use(int);

static inline int low(unsigned i) { return table[i >> 24]; }

void scatter(const int *where, int n)
{
    for (int i = 0; i < n; i++)
        samples[where[i]] = i;
}

void clear(int n)
{
    for (int i = 0; i < n; i++)
        samples[i] = 0;
}

int mix(int x, int count) { return low(x) + (x >> count); }

int nothing(void) { return 0; }
