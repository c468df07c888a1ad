#include "order/seams.h"

#include "base/memory.h"
#include "linalg/multiply.h"

#include <math.h>

enum { CHANCE_DRAWS = 4, NEED_REACH = 2, NEAR_PLACES = 4, LEAST_BREAKS = 3 };

/* In standard deviations of a sign test. */
static const double SURE = 4.5;

/*
 * What each new join must gain, as a share of what an average join is worth. The more joins are
 * new, the less the old order is trusted, and this falls to 0.
 */
static const double REAL_GAIN = 0.5;

/* The least square of the correlation between cuts and breaks that is no accident. */
static const double COINCIDENCE = 0.5;

static double chance_cost(const struct measure *measure, size_t item, struct random *random)
{
    const size_t step = 1 + (size_t)random_below(random, measure->count - 1);
    return measure_pair(measure, item, (item + step) % measure->count);
}

bool seams_are_few(const struct measure *measure)
{
    struct random random = {0};
    double wins = 0;
    double losses = 0;
    for (size_t j = 1; j < measure->count; j++) {
        const double margin = chance_cost(measure, j, &random) - measure_pair(measure, j - 1, j);
        wins += margin > 0;
        losses += margin < 0;
    }
    return wins - losses > SURE * sqrt(wins + losses);
}

/* For each item: how much dearer the input's join before it is than any near its items in `loose`.
 */
static double *regrets_of(const struct measure *measure, const size_t *loose)
{
    double *needs = allocate_zeroed(measure->count, sizeof *needs);
    for (size_t j = 1; j < measure->count; j++) {
        const double cost = measure_pair(measure, loose[j - 1], loose[j]);
        for (size_t near = j - size_min(j, NEED_REACH);
             near < size_min(j + NEED_REACH, measure->count); near++)
            needs[loose[near]] = fmax(needs[loose[near]], cost);
    }
    double *regrets = allocate_zeroed(measure->count, sizeof *regrets);
    for (size_t j = 1; j < measure->count; j++)
        regrets[j] = fmax(measure_pair(measure, j - 1, j) - fmax(needs[j - 1], needs[j]), 0);
    free(needs);
    return regrets;
}

/* For each item: 1 if `loose` puts it far from the item before it in the input, else 0. */
static double *breaks_of(const size_t *loose, size_t count)
{
    size_t *places = permutation_inverse(loose, count);
    double *breaks = allocate_zeroed(count, sizeof *breaks);
    for (size_t j = 1; j < count; j++)
        breaks[j] = fabs((double)places[j] - (double)places[j - 1]) > NEAR_PLACES;
    free(places);
    return breaks;
}

/* Regrets are faint in a smooth picture, and breaks many in a periodic one; they count alike. */
static double *signs_of_cuts(const struct measure *measure, const size_t *loose)
{
    const size_t count = measure->count;
    double *kinds[] = {regrets_of(measure, loose), breaks_of(loose, count)};
    double *signs = allocate_zeroed(count, sizeof *signs);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        const double norm = vector_norm(kinds[kind], count);
        if (norm > 0)
            vector_add(signs, 1 / norm, kinds[kind], count);
        free(kinds[kind]);
    }
    return signs;
}

/*
 * The sum of the signs at the cuts, over the root of their count, with the narrow strip in its
 * best place. Half the true width doubles the count, and twice the width halves the sum.
 */
static double prominence(const double *signs, size_t length, struct strips *strips)
{
    const size_t left_over = length - (strips->count - 1) * strips->width;
    double sum = 0;
    for (size_t cut = 1; cut < strips->count; cut++)
        sum += signs[cut * strips->width];
    double best = sum;
    for (size_t cut = strips->count - 1; cut > 0 && left_over < strips->width; cut--) {
        sum += signs[(cut - 1) * strips->width + left_over] - signs[cut * strips->width];
        if (sum > best) {
            best = sum;
            strips->narrow = cut - 1;
        }
    }
    return best / sqrt((double)size_max(strips->count - 1, 1));
}

struct strips seams_find_strips(const struct measure *measure, const size_t *loose, size_t width)
{
    double *signs = signs_of_cuts(measure, loose);
    struct strips best = {0};
    double highest = 0;
    const size_t widest = width ? width : size_max(measure->count - 1, 2);
    for (size_t tried = width ? width : 2; tried <= widest; tried++) {
        const size_t count = size_pieces(measure->count, tried);
        struct strips strips = {count, tried, count - 1, NULL};
        const double height = prominence(signs, measure->count, &strips);
        if (!best.count || height > highest) {
            highest = height;
            best = strips;
        }
    }
    best.order = permutation_identity(best.count);
    free(signs);
    return best;
}

bool seams_break_at_cuts(struct strips strips, const size_t *loose, size_t count)
{
    double *breaks = breaks_of(loose, count);
    const double all = vector_dot(breaks, breaks, count);
    double at_cuts = 0;
    for (size_t strip = 1; strip < strips.count; strip++)
        at_cuts += breaks[strips_start(strips, count, strip)];
    free(breaks);
    return at_cuts >= LEAST_BREAKS &&
           at_cuts * at_cuts > COINCIDENCE * all * (double)(strips.count - 1);
}

/* A join is worth what it costs less than chance. That is never negative, as at a hard edge, and
 * counts for less between items that are blanker than usual. */
static double worth(const struct measure *measure, const double *chances, double usual, size_t a,
                    size_t b)
{
    const double chance = fmin(chances[a], chances[b]);
    const double saving = fmax(chance - measure_pair(measure, a, b), 0);
    return chance < usual ? saving * chance / usual : saving;
}

struct mending seams_mending(const struct measure *measure, const size_t *from, const size_t *to)
{
    const size_t count = measure->count;
    struct random random = {0};
    double *chances = allocate_zeroed(count, sizeof *chances);
    double usual = 0;
    for (size_t item = 0; item < count; item++) {
        for (size_t draw = 0; draw < CHANCE_DRAWS; draw++)
            chances[item] += chance_cost(measure, item, &random) / CHANCE_DRAWS;
        chances[item] = fmin(chances[item], measure_detail(measure, item));
        usual += chances[item] / (double)count;
    }
    size_t *places = permutation_inverse(from, count);
    double before = 0;
    double after = 0;
    double changes = 0;
    for (size_t j = 1; j < count; j++) {
        before += worth(measure, chances, usual, from[j - 1], from[j]);
        after += worth(measure, chances, usual, to[j - 1], to[j]);
        changes += places[to[j - 1]] + 1 != places[to[j]] && places[to[j]] + 1 != places[to[j - 1]];
    }
    free(places);
    free(chances);
    const double share = changes / (double)(count - 1);
    return (struct mending){
        after - before, changes > 0 && after - before >= REAL_GAIN * (1 - share) * share * after};
}
