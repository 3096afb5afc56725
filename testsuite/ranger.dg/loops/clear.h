int a[100];

void clear(int from, int to)
{
    for (int i = from; i < to; i++)
        a[i] = i;
}
