/* A flag that is tested one call after it is set. */
void one(void), two(void), three(void);

void flag(int x)
{
    int is_set = 0;
    if (x > 5) {
        one();
        is_set = 1;
    }
    two();
    if (is_set)
        three();
}
