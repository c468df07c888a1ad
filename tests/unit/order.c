#include "check.h"

#include "kernel/mismatch.h"
#include "matrix/permutation.h"
#include "order/chains.h"
#include "order/path.h"

#include <string.h>

enum { LONGEST = 5 * MISMATCH_UNIT, MOST_ITEMS = 8, TRIALS = 60 };

/* log2, exact at the powers of two and linear between them. */
static double linear_log2(double x)
{
    int exponent = 0;
    const double fraction = frexp(x, &exponent);
    return exponent + 2 * fraction - 2;
}

static double mismatch_by_definition(struct matrix bytes, size_t third, size_t length)
{
    double total = 0;
    for (size_t block = 0; block < length; block += 32) {
        double distance = 0;
        for (size_t j = block; j < block + 32; j++)
            distance += fabs(matrix_get(bytes, 1, j) -
                             ceil((matrix_get(bytes, 0, j) + matrix_get(bytes, third, j)) / 2));
        total += linear_log2(1 + distance / 16);
    }
    return total;
}

TEST(every_mismatch_kernel_gives_the_definition)
{
    struct random random = {1};
    for (size_t trial = 0; trial < TRIALS; trial++) {
        const size_t length = (1 + trial % 5) * MISMATCH_UNIT;
        const struct matrix bytes = random_matrix(&random, 3, length, ELEMENT_U8);
        uint8_t packed[3][LONGEST];
        for (size_t i = 0; i < 3; i++) {
            if (trial < 8) /* the extremes, in every arrangement */
                memset(matrix_row(bytes, i), trial >> i & 1 ? UINT8_MAX : 0, length);
            mismatch_pack(packed[i], matrix_row(bytes, i), length);
        }
        for (enum cpu_level level = CPU_PORTABLE; level < CPU_LEVELS; level++) {
            const struct mismatch_kernel kernel = mismatch_kernel(level);
            assert_near(kernel.pair(packed[0], packed[1], length),
                        mismatch_by_definition(bytes, 0, length), 0);
            assert_near(kernel.bend(packed[0], packed[1], packed[2], length),
                        mismatch_by_definition(bytes, 2, length), 0);
        }
        matrix_free(bytes);
    }
}

/* The length of a path through strips of `width`, which is infinite unless it has each once. */
static double length_of(const struct measure *measure, const size_t *order, size_t width)
{
    const size_t count = measure->count / width;
    unsigned seen = 1U << order[0];
    double length = 0;
    for (size_t j = 1; j < count; j++) {
        seen |= 1U << order[j];
        length += measure_pair(measure, (order[j - 1] + 1) * width - 1, order[j] * width);
    }
    return seen + 1 == 1U << count ? length : INFINITY;
}

static double shortest_by_trying_all(const struct measure *measure, size_t *order, size_t fixed,
                                     size_t width)
{
    const size_t count = measure->count / width;
    double least = fixed == count ? length_of(measure, order, width) : INFINITY;
    for (size_t j = fixed; j < count; j++) {
        permutation_reverse(order + fixed, j + 1 - fixed);
        least = fmin(least, shortest_by_trying_all(measure, order, fixed + 1, width));
        permutation_reverse(order + fixed, j + 1 - fixed);
    }
    return least;
}

TEST(small_paths_are_the_shortest_for_items_and_for_strips)
{
    struct random random = {2};
    for (size_t trial = 0; trial < TRIALS; trial++) {
        const size_t count = 1 + trial % MOST_ITEMS;
        const size_t width = 1 + trial % 3;
        const struct matrix points = random_matrix(&random, count * width, 3, ELEMENT_F64);
        const struct measure measure = measure_euclidean(&points);
        struct strips strips = strips_covering(points.rows, width);
        const double least = shortest_by_trying_all(&measure, strips.order, 0, width);
        if (width == 1) {
            free(strips.order);
            strips.order = path_through_all(&measure);
        } else {
            chains_order_strips(&measure, &strips);
        }
        assert_near(length_of(&measure, strips.order, width), least, 1e-12);
        free(strips.order);
        matrix_free(points);
    }
}

/* Blind to the order within each two places, as colour at half the resolution is. */
static double coarse_gap(const void *context, size_t a, size_t b)
{
    const size_t *places = context;
    return fabs(floor((double)places[a] / 2) - floor((double)places[b] / 2));
}

static double second_difference(const void *context, size_t a, size_t b, size_t c)
{
    const size_t *places = context;
    return fabs((double)places[a] - 2 * (double)places[b] + (double)places[c]);
}

TEST(bends_decide_where_pairs_tie)
{
    struct random random = {3};
    for (size_t trial = 0; trial < TRIALS; trial++) {
        const struct strips places = strips_shuffled(40, 1, &random);
        const struct measure measure = {.count = places.count,
                                        .context = places.order,
                                        .pair = coarse_gap,
                                        .bend = second_difference};
        size_t *path = path_through_all(&measure);
        const size_t start = places.order[path[0]];
        for (size_t j = 0; j < places.count; j++)
            assert_int_equal(places.order[path[j]], start ? places.count - 1 - j : j);
        free(path);
        free(places.order);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mismatch_kernel_gives_the_definition),
        cmocka_unit_test(small_paths_are_the_shortest_for_items_and_for_strips),
        cmocka_unit_test(bends_decide_where_pairs_tie),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
