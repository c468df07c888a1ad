#include "io/text/samples.h"

#include "base/memory.h"

#include <string.h>

/*
 * A branch on the length of each number would be mispredicted half the time. So every place in a
 * window gets the value of the digits before it, in a loop of fixed length that the compiler
 * vectorises; then the values at the separators are kept.
 */
enum { WINDOW = 128, LOOK_BACK = 4 };

static inline uint8_t mask(bool condition)
{
    return condition ? UINT8_MAX : 0;
}

static bool evaluate(const uint8_t *restrict window, uint8_t separator, uint8_t maxval,
                     uint8_t *restrict values, uint8_t *restrict ends)
{
    uint8_t bad = 0;
    for (size_t i = 0; i < WINDOW; i++) {
        const uint8_t here = window[i + LOOK_BACK];
        const uint8_t ones = (uint8_t)(window[i + 3] - '0');
        const uint8_t second = (uint8_t)(window[i + 2] - '0');
        const uint8_t third = (uint8_t)(window[i + 1] - '0');
        const uint8_t has_tens = mask(second < 10);
        const uint8_t has_hundreds = has_tens & mask(third < 10);
        const uint8_t too_long = has_hundreds & mask((uint8_t)(window[i] - '0') < 10);
        const uint8_t low = (uint8_t)(ones + 10 * (second & has_tens));
        const uint8_t hundreds = third & has_hundreds;
        const uint8_t value = (uint8_t)(low + 100 * hundreds);
        const uint8_t is_end = mask(here == separator);
        const uint8_t too_large = mask(hundreds > 2) | mask(value < low) | mask(value > maxval);
        bad |= (uint8_t)(is_end & (mask(ones > 9) | too_long | too_large));
        bad |= (uint8_t)(~is_end & mask((uint8_t)(here - '0') > 9));
        values[i] = value;
        ends[i] = is_end & 1;
    }
    return !bad;
}

bool samples_read(struct bytes text, char separator, uint8_t maxval, uint8_t *out, size_t count)
{
    uint8_t edge[LOOK_BACK + WINDOW];
    uint8_t values[WINDOW];
    uint8_t ends[WINDOW];
    uint8_t kept[WINDOW + 1];
    for (size_t at = 0; at <= text.size; at += WINDOW) {
        const size_t size = size_min(text.size - at, WINDOW);
        const size_t before = at ? LOOK_BACK : 0;
        const uint8_t *window = (const uint8_t *)text.data + at - before;
        if (at == 0 || size < WINDOW) {
            memset(edge, separator, LOOK_BACK);
            memset(edge + LOOK_BACK, '0', WINDOW);
            memcpy(edge + LOOK_BACK - before, window, before + size);
            if (size < WINDOW)
                edge[LOOK_BACK + size] = (uint8_t)separator;
            window = edge;
        }
        if (!evaluate(window, (uint8_t)separator, maxval, values, ends))
            return false;
        size_t found = 0;
        const size_t places = size_round_up(size_min(size + 1, WINDOW), 8);
        for (size_t i = 0; i < places; i += 8)
#pragma GCC unroll 8
            for (size_t j = 0; j < 8; j++) {
                kept[found] = values[i + j];
                found += ends[i + j];
            }
        if (found > count)
            return false;
        out = mempcpy(out, kept, found);
        count -= found;
    }
    return count == 0;
}
