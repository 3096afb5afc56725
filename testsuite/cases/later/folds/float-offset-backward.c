/* If x + 10 is below 5, x is negative. */
void dead(void);
void live(void);

double below_offset(double x)
{
    if (!(x + 10.0 < 5.0))
        return 0.0;
    if (x > -4.0)
        dead();
    if (x < -9.0)
        live();
    return x;
}
