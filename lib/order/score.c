#include "order/score.h"

#include "base/memory.h"
#include "io/rearrange.h"
#include "order/kinds.h"

#include <math.h>
#include <string.h>

enum { PLACES_A_TOLERANCE = 50, REFINEMENTS = 6 };

/*
 * Where both axes have moved, places have no numbers. Rows and columns then mark each other in
 * turn, starting from nothing, as in the colour refinement of graphs.
 */
static uint64_t *fingerprints(const struct sheet *sheet, enum vectors of, bool crossed)
{
    const struct matrix values = sheet->rows.values;
    if (!crossed)
        return kinds_fingerprints(values, sheet_depth(sheet), of, NULL);
    uint64_t *marks = allocate_zeroed(size_max(values.rows, values.columns), sizeof *marks);
    for (size_t round = 0; round < REFINEMENTS; round++) {
        of = vectors_other(of);
        uint64_t *next = kinds_fingerprints(values, sheet_depth(sheet), of, marks);
        free(marks);
        marks = next;
    }
    return marks;
}

static uint64_t join_code(const size_t *kinds, size_t j)
{
    return (uint64_t)size_min(kinds[j], kinds[j + 1]) << 32 | size_max(kinds[j], kinds[j + 1]);
}

static int compare_codes(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* How many consecutive pairs of kinds in `after` are such in `before`. */
static size_t shared_joins(const size_t *before, const size_t *after, size_t count)
{
    uint64_t *codes = allocate(count, sizeof *codes);
    for (size_t j = 0; j + 1 < count; j++)
        codes[j] = join_code(before, j);
    qsort(codes, count - 1, sizeof *codes, compare_codes);
    size_t shared = 0;
    for (size_t j = 0; j + 1 < count; j++) {
        const uint64_t code = join_code(after, j);
        shared += bsearch(&code, codes, count - 1, sizeof *codes, compare_codes) != NULL;
    }
    free(codes);
    return shared;
}

/* Items from `count` on are the restored ones. Those of one kind are matched in turn. */
static struct score score_places(struct pieces kinds, size_t count, bool mirrored)
{
    size_t *true_places = allocate(count, sizeof *true_places);
    size_t placed = 0;
    for (size_t kind = 0; kind < kinds.count; kind++) {
        const size_t *items = kinds.items + kinds.starts[kind];
        const size_t copies = (kinds.starts[kind + 1] - kinds.starts[kind]) / 2;
        for (size_t j = 0; j < copies; j++) {
            const size_t place =
                mirrored ? 2 * count - 1 - items[2 * copies - 1 - j] : items[copies + j] - count;
            true_places[place] = items[j];
            placed +=
                (size_max(place, items[j]) - size_min(place, items[j])) * PLACES_A_TOLERANCE <=
                count;
        }
    }
    const double correlation = permutation_correlation(true_places, count);
    free(true_places);
    return (struct score){0, (double)placed / (double)count, correlation, mirrored};
}

static void check_same_items(struct pieces kinds, size_t count, const struct sheet *restored,
                             enum axis axis)
{
    for (size_t kind = 0; kind < kinds.count; kind++) {
        const size_t first = kinds.starts[kind];
        const size_t end = kinds.starts[kind + 1];
        size_t originals = 0;
        while (first + originals < end && kinds.items[first + originals] < count)
            originals++;
        if (end - first > 2 * originals)
            fail("%s: number %zu of its %s is not in the original%s; is --axis right?",
                 restored->place, kinds.items[first + 2 * originals] - count + 1, axis_words[axis],
                 originals ? " so often" : "");
    }
}

struct score score_order(const struct sheet *original, const struct sheet *restored, enum axis axis,
                         bool crossed)
{
    const struct sheet *sheets[] = {original, restored};
    for (enum axis side = AXIS_COLUMNS; side <= AXIS_ROWS; side++)
        if (axis_length(original, side) != axis_length(restored, side))
            fail("%s: has %zu %s, but the original has %zu", restored->place,
                 axis_length(restored, side),
                 axis != AXIS_IMAGES ? axis_words[side]
                 : side == AXIS_ROWS ? "images"
                                     : "samples an image",
                 axis_length(original, side));
    const size_t count = axis_length(original, axis);
    uint64_t *both = allocate(2 * count, sizeof *both);
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        uint64_t *own =
            fingerprints(sheets[i], axis == AXIS_COLUMNS ? OF_COLUMNS : OF_ROWS, crossed);
        memcpy(both + i * count, own, count * sizeof *own);
        free(own);
    }
    const struct pieces kinds = kinds_of(both, 2 * count);
    check_same_items(kinds, count, restored, axis);

    const struct score direct = score_places(kinds, count, false);
    const struct score mirror = score_places(kinds, count, true);
    const bool turned = mirror.placed != direct.placed ? mirror.placed > direct.placed
                                                       : mirror.correlation > direct.correlation;
    struct score score = turned ? mirror : direct;
    score.correlation = fmax(direct.correlation, mirror.correlation);
    size_t *numbers = kinds_numbers(kinds);
    score.neighbours =
        count > 1 ? (double)shared_joins(numbers, numbers + count, count) / (double)(count - 1) : 1;
    free(numbers);
    pieces_free(kinds);
    free(both);
    return score;
}
