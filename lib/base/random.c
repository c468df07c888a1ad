#include "base/random.h"

uint64_t random_next(struct random *random)
{
    uint64_t z = random->state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

uint64_t random_below(struct random *random, uint64_t bound)
{
    const uint64_t surplus = -bound % bound;
    uint64_t value;
    do
        value = random_next(random);
    while (value < surplus);
    return value % bound;
}

double random_signed(struct random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-52 - 1;
}
