#include "order/kinds.h"

#include "base/memory.h"
#include "matrix/permutation.h"

static inline uint64_t mixed(uint64_t bits)
{
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return bits ^ bits >> 32;
}

static inline uint64_t bits_of(double value)
{
    const union {
        double real;
        uint64_t bits;
    } both = {value + 0.0}; /* -0 becomes 0 */
    return both.bits;
}

uint64_t *kinds_fingerprints(struct matrix values, size_t depth, enum vectors of,
                             const uint64_t *marks)
{
    const size_t width = values.columns / depth;
    const size_t length = of == OF_ROWS ? width : values.rows;
    uint64_t *salts = allocate(length * depth, sizeof *salts);
    for (size_t j = 0; j < length * depth; j++)
        salts[j] = mixed(mixed(marks ? marks[j / depth] : j / depth + 1) + j % depth);
    uint64_t *prints = allocate_zeroed(of == OF_ROWS ? values.rows : width, sizeof *prints);
    for (size_t i = 0; i < values.rows; i++)
        for (size_t j = 0; j < width; j++) {
            const uint64_t *salt = salts + (of == OF_ROWS ? j : i) * depth;
            for (size_t plane = 0; plane < depth; plane++)
                prints[of == OF_ROWS ? i : j] +=
                    mixed(salt[plane] + bits_of(matrix_get(values, i, j * depth + plane)));
        }
    free(salts);
    return prints;
}

/* For each item, the first with its fingerprint: found by open addressing. */
static double *first_of_kind(const uint64_t *fingerprints, size_t count)
{
    const size_t slot_count = 2 * count;
    size_t *slots = allocate_zeroed(slot_count, sizeof *slots); /* items plus 1 */
    double *firsts = allocate(count, sizeof *firsts);
    for (size_t item = 0; item < count; item++) {
        size_t at = fingerprints[item] % slot_count;
        while (slots[at] && fingerprints[slots[at] - 1] != fingerprints[item])
            at = (at + 1) % slot_count;
        slots[at] = slots[at] ? slots[at] : item + 1;
        firsts[item] = (double)(slots[at] - 1);
    }
    free(slots);
    return firsts;
}

struct pieces kinds_of(const uint64_t *fingerprints, size_t count)
{
    double *firsts = first_of_kind(fingerprints, count);
    struct pieces kinds = {0, allocate(count + 1, sizeof(size_t)),
                           permutation_sorting(firsts, count)};
    for (size_t j = 0; j < count; j++)
        if (firsts[kinds.items[j]] == (double)kinds.items[j])
            kinds.starts[kinds.count++] = j;
    kinds.starts[kinds.count] = count;
    free(firsts);
    return kinds;
}

size_t *kinds_numbers(struct pieces kinds)
{
    size_t *numbers = allocate(kinds.starts[kinds.count], sizeof *numbers);
    for (size_t kind = 0; kind < kinds.count; kind++)
        for (size_t j = kinds.starts[kind]; j < kinds.starts[kind + 1]; j++)
            numbers[kinds.items[j]] = kind;
    return numbers;
}
