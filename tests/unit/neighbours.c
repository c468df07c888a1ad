#include "check.h"

#include "linalg/multiply.h"
#include "linalg/neighbours_search.h"

enum { CHECKED_QUERIES = 40 };

/* Rows near a plane, around `centre`. Integer types round them, which makes ties. */
static struct neighbour *neighbours_of(struct matrix queries, struct matrix rows, size_t count)
{
    struct neighbour_index *index = neighbours_open(rows);
    struct neighbour *found = neighbours_find(index, queries, count);
    neighbours_close(index);
    return found;
}

static struct matrix flat_rows(struct random *random, size_t count, size_t width, enum element type,
                               double centre, double spread)
{
    struct random fixed = {7};
    const struct matrix plane = random_matrix(&fixed, 2, width, ELEMENT_F64);
    const struct matrix places = random_matrix(random, count, 2, ELEMENT_F64);
    const struct matrix reals = random_matrix(random, count, width, ELEMENT_F64);
    multiply_add(reals, 30, places, AS_IS, plane, AS_IS);
    for (size_t i = 0; i < count * width; i++)
        matrix_reals(reals, 0)[i] = centre + spread * matrix_reals(reals, 0)[i];
    const struct matrix rows = matrix_clone(reals, type);
    matrix_free(reals);
    matrix_free(places);
    matrix_free(plane);
    return rows;
}

static double squared_distance(struct matrix a, size_t i, struct matrix b, size_t j)
{
    double sum = 0;
    for (size_t k = 0; k < a.columns; k++)
        sum += (matrix_get(a, i, k) - matrix_get(b, j, k)) *
               (matrix_get(a, i, k) - matrix_get(b, j, k));
    return sum;
}

/* Each neighbour is the nearest, and then the first, of the rows that are left. */
static void check_list(const struct neighbour *list, size_t count, struct matrix queries,
                       size_t query, struct matrix rows)
{
    double *distances = allocate(rows.rows, sizeof *distances);
    for (size_t j = 0; j < rows.rows; j++)
        distances[j] = queries.data == rows.data && j == query
                           ? INFINITY
                           : squared_distance(queries, query, rows, j);
    for (size_t i = 0; i < count; i++) {
        size_t best = 0;
        for (size_t j = 0; j < rows.rows; j++)
            best = distances[j] < distances[best] ? j : best;
        assert_int_equal(list[i].index, best);
        assert_near(list[i].cost, distances[best], 1e-13 * distances[best]);
        distances[best] = INFINITY;
    }
    free(distances);
}

static void check_search(struct matrix queries, struct matrix rows, size_t count)
{
    struct neighbour *found = queries.data == rows.data ? neighbours_within(rows, count)
                                                        : neighbours_of(queries, rows, count);
    for (size_t i = 0; i < queries.rows; i += size_pieces(queries.rows, CHECKED_QUERIES))
        check_list(found + i * count, count, queries, i, rows);
    free(found);
}

/* The pruner alone, which must answer every query. */
static void check_pruner(struct matrix queries, struct matrix rows, size_t count)
{
    const struct neighbour_search search = {queries, rows, NULL, count,
                                            allocate(queries.rows * count, sizeof *search.found)};
    struct pruner *pruner = pruner_open(rows);
    shortlist_clear(search.found, queries.rows * count);
    pruner_search(pruner, &search);
    for (size_t i = 0; i < queries.rows; i += size_pieces(queries.rows, CHECKED_QUERIES)) {
        shortlist_sort(search.found + i * count, count);
        check_list(search.found + i * count, count, queries, i, rows);
    }
    pruner_close(pruner);
    free(search.found);
}

TEST(noise_of_any_shape_and_types_is_searched_exactly)
{
    struct random random = {1};
    for (size_t trial = 0; trial < 27; trial++) {
        const size_t width = 1 + random_below(&random, trial % 2 ? 600 : 3);
        const struct matrix rows = random_matrix(&random, 2 + random_below(&random, 500), width,
                                                 (enum element)(trial % 3));
        const struct matrix queries = random_matrix(&random, 1 + random_below(&random, 20), width,
                                                    (enum element)(trial / 3 % 3));
        check_search(queries, rows, 1 + random_below(&random, rows.rows));
        check_search(rows, rows, size_min(rows.rows - 1, 4));
        matrix_free(queries);
        matrix_free(rows);
    }
}

TEST(a_search_within_uses_each_tile_both_ways)
{
    struct random random = {2};
    for (enum element type = ELEMENT_U8; type <= ELEMENT_F64; type++) {
        const struct matrix rows = random_matrix(&random, 1600, 130, type);
        matrix_copy(matrix_rows(rows, 1000, 300), matrix_rows(rows, 0, 300));
        check_search(rows, rows, 3);
        matrix_free(rows);
    }
}

TEST(pruning_loses_no_neighbour_at_any_scale)
{
    static const struct {
        size_t width;
        enum element type;
        double centre, spread;
    } cases[] = {
        {2, ELEMENT_U8, 100, 0.2}, {60, ELEMENT_U8, 128, 2},    {47, ELEMENT_U16, 30000, 100},
        {5, ELEMENT_F64, 1e12, 1}, {9, ELEMENT_F64, 0, 1e-100}, {70, ELEMENT_F64, 0, 1e100},
        {3, ELEMENT_F64, 0.5, 0},
    };
    struct random random = {3};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct matrix rows = flat_rows(&random, 9000, cases[i].width, cases[i].type,
                                             cases[i].centre, cases[i].spread);
        const struct matrix queries = flat_rows(&random, 300, cases[i].width, cases[i].type,
                                                cases[i].centre, cases[i].spread);
        check_pruner(queries, rows, 1 + i % 3);
        check_search(rows, rows, 4);
        matrix_free(queries);
        matrix_free(rows);
    }
}

TEST(queries_that_cannot_be_pruned_are_still_answered)
{
    struct random random = {4};
    const struct matrix rows = flat_rows(&random, 8000, 4, ELEMENT_F64, 0, 1);
    const struct matrix queries = flat_rows(&random, 4000, 4, ELEMENT_F64, 0, 1);
    matrix_scale(matrix_rows(queries, 0, 1), 1e30);
    check_search(queries, rows, 2);
    matrix_scale(matrix_rows(rows, 1, 1), 1e30);
    check_search(queries, rows, 2);
    matrix_free(queries);
    matrix_free(rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_of_any_shape_and_types_is_searched_exactly),
        cmocka_unit_test(a_search_within_uses_each_tile_both_ways),
        cmocka_unit_test(pruning_loses_no_neighbour_at_any_scale),
        cmocka_unit_test(queries_that_cannot_be_pruned_are_still_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
