/* What the kernels of value_cases.py share with value-search.c, which runs them. */
#ifndef RANGER_VALUE_SEARCH_H
#define RANGER_VALUE_SEARCH_H

enum { BUFFERS = 3, SCALARS = 2 };

/* In iteration I, and in iteration J of its inner loop, a kernel uses the elements from LOW to HIGH
   after I * STEP + J * INNER_STEP. */
struct buffer_shape {
    /* Of an element, in bytes; 0 if the buffer is not used. */
    int size;
    int is_signed, is_read, is_written;
    int step, inner_step, low, high;
};

/* One call of a kernel: N iterations, each with M of the inner loop. */
struct job {
    void *buffers[BUFFERS];
    int n, m;
    long long scalars[SCALARS];
};

struct kernel {
    long long (*run)(const struct job *job);
    unsigned seed;
    struct buffer_shape buffers[BUFFERS];
    /* In bytes; 0 for one that is not used. */
    int scalar_sizes[SCALARS];
    /* 0 for a count that the job chooses. */
    int fixed_n, fixed_m;
    /* What an iteration does is independent of N. */
    int may_overrun;
};

/* A kernel may note here how far it has got. */
extern const void *volatile progress;

/* Makes one run of a case. */
void search(const struct kernel *kernel);

#endif
