/* The cost of a ranger that is made, asked once and dropped, in a short and in a long function. */
#include "testsuite/unit/one-shot.h"

#include <stdlib.h>
#include <time.h>

enum { SHORT_BLOCKS = 100, LONG_BLOCKS = 100000, ROUNDS = 9, QUERIES = 20000, TARGET_RATIO = 3 };

/* Processor time for one query, in nanoseconds. */
static double time_queries(one_shot *shot)
{
    clock_t start = clock();
    for (unsigned i = 0; i < QUERIES; i++) {
        if (!one_shot_ask(shot)) {
            fputs("one-shot: the answer is not the exact one\n", stderr);
            exit(EXIT_FAILURE);
        }
    }
    return 1e9 * (double)(clock() - start) / CLOCKS_PER_SEC / QUERIES;
}

/* The two sizes take turns and each keeps its best round, so that other load counts for little. */
static void compare_sizes(const char *shape, ir_kind kind)
{
    one_shot shots[2];
    one_shot_build(&shots[0], SHORT_BLOCKS, kind);
    one_shot_build(&shots[1], LONG_BLOCKS, kind);
    double best[2] = {0};
    for (unsigned i = 0; i < 2 * ROUNDS; i++) {
        double cost = time_queries(&shots[i % 2]);
        if (i < 2 || cost < best[i % 2])
            best[i % 2] = cost;
    }
    printf("%-24s %5.0f ns at %d blocks, %5.0f ns at %d: ratio %.2f (target: at most %d)\n", shape,
           best[0], SHORT_BLOCKS, best[1], LONG_BLOCKS, best[1] / best[0], TARGET_RATIO);
    host_release(&shots[0].function);
    host_release(&shots[1].function);
}

int main(void)
{
    compare_sizes("name defined nearby", IR_OPAQUE);
    compare_sizes("parameter tested nearby", IR_PARAMETER);
    return EXIT_SUCCESS;
}
