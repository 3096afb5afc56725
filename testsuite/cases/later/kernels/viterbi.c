/* Best path through a hidden Markov model, in fixed-size tables. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define KERNEL __attribute__((noipa))

enum { MAX_STATES = 32, MAX_STEPS = 512, SYMBOLS = 16 };

struct model {
    int states;
    float move[MAX_STATES][MAX_STATES], emit[MAX_STATES][SYMBOLS];
};

static float score[MAX_STEPS][MAX_STATES];
static uint8_t from[MAX_STEPS][MAX_STATES];

KERNEL int best_start(const struct model *m, const uint8_t *seen, int steps)
{
    for (int s = 0; s < m->states; s++)
        score[0][s] = m->emit[s][seen[0]];
    for (int t = 1; t < steps; t++)
        for (int s = 0; s < m->states; s++) {
            int best = 0;
            for (int p = 1; p < m->states; p++)
                if (score[t - 1][p] + m->move[p][s] > score[t - 1][best] + m->move[best][s])
                    best = p;
            score[t][s] = score[t - 1][best] + m->move[best][s] + m->emit[s][seen[t]];
            from[t][s] = best;
        }
    int state = 0;
    for (int t = steps - 1; t > 0; t--)
        state = from[t][state];
    return state;
}

static uint32_t rnd(void)
{
    static uint32_t state = 2463534242u;
    state = state * 1664525u + 1013904223u;
    return state >> 8;
}

int main(int argc, char **argv)
{
    int reps = argc > 1 ? atoi(argv[1]) : 800;
    uint64_t sum = 0;
    static struct model m = {24};
    static uint8_t seen[300];
    for (int s = 0; s < MAX_STATES; s++)
        for (int p = 0; p < MAX_STATES; p++)
            m.move[s][p] = rnd() % 64, m.emit[s][p % SYMBOLS] = rnd() % 64;
    for (int t = 0; t < 300; t++)
        seen[t] = rnd() % SYMBOLS;
    for (int r = 0; r < reps; r++) {
        seen[r % 300] = rnd() % SYMBOLS;
        sum = sum * 31 + best_start(&m, seen, 300) + (uint64_t)score[299][3];
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
