/* Random numbers that are the same on every machine (SplitMix64). Set `state` to the seed. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

struct random {
    uint64_t state;
};

uint64_t random_next(struct random *random);

/* Uniform on 0 to bound - 1, without bias. */
uint64_t random_below(struct random *random, uint64_t bound);

/* Uniform on [-1, 1). */
double random_signed(struct random *random);

#endif
