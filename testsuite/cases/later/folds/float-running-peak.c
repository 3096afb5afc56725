/* A peak that starts at 0 and takes only larger values is never negative. */
void dead(void);
void live(void);

double peak_of(const double *samples, int count)
{
    double peak = 0.0;
    for (int i = 0; i < count; i++)
        if (samples[i] > peak)
            peak = samples[i];
    if (peak < 0.0)
        dead();
    if (peak == 0.0)
        live();
    return peak;
}
