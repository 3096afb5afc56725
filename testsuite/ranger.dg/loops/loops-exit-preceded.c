/* An exit that another one always comes before is removed. */
/* { dg-do link } */
/* { dg-options "-O2 -fplugin-arg-ranger-disable=rvrp,checks" } */
/* { dg-needs-plugin } */
void link_error(void) __attribute__((noreturn));

__attribute__((noipa)) int search(const int *a, int n)
{
    int left = n + 5;
    for (int i = 0; i < n; i++, left--) {
        if (!a[i])
            return i;
        if (left <= 0)
            link_error();
    }
    return -1;
}

int main(void)
{
    return search(0, 0);
}
