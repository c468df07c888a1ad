#include "check.h"

#include "matrix/patches.h"
#include "matrix/store.h"

TEST(narrowing_rounds_and_clips)
{
    double reals[] = {-3, 0.49, 0.51, 254.6, 300, 1e300};
    uint8_t expected[] = {0, 0, 1, 255, 255, 255};
    const struct matrix bytes = matrix_clone(matrix_of_vector(reals, 6), ELEMENT_U8);
    assert_memory_equal(bytes.data, expected, sizeof expected);
    matrix_free(bytes);
}

TEST(transposing_swaps_indices)
{
    struct random random = {1};
    for (enum element type = ELEMENT_U8; type <= ELEMENT_F64; type++) {
        const struct matrix m = random_matrix(&random, 67, 35, type);
        const struct matrix t = matrix_transposed(m);
        for (size_t i = 0; i < m.rows; i++)
            for (size_t j = 0; j < m.columns; j++)
                assert_near(matrix_get(t, j, i), matrix_get(m, i, j), 0);
        matrix_free(m);
        matrix_free(t);
    }
}

TEST(any_covering_grid_folds_back_exactly)
{
    struct random random = {2};
    struct canvas canvas = {0};
    for (int trial = 0; trial < 500; trial++) {
        struct grid grid = {.width = 1 + random_below(&random, 9),
                            .height = 1 + random_below(&random, 9)};
        grid.patch_width = 1 + random_below(&random, grid.width);
        grid.patch_height = 1 + random_below(&random, grid.height);
        grid.stride_across = 1 + random_below(&random, grid.patch_width);
        grid.stride_down = 1 + random_below(&random, grid.patch_height);
        const struct shape shape = {grid.patch_width, grid.patch_height,
                                    1 + random_below(&random, 4), (enum sample_order)(trial % 4)};
        const enum element type = trial % 3 ? ELEMENT_U8 : ELEMENT_U16;
        const struct matrix image =
            random_matrix(&random, grid.height, grid.width * shape.depth, type);
        const struct matrix rows =
            matrix_new(grid_across(grid) * grid_down(grid), shape_samples(shape), type);
        patches_cut(rows, image, grid, 0, shape.order);
        struct matrix left = rows;
        assert_true(canvas_lay(&canvas, &left, shape, grid));
        assert_near(largest_difference(canvas.image.matrix, image), 0, 0);
        matrix_free(image);
        matrix_free(rows);
    }
    canvas_free(&canvas);
}

TEST(a_store_keeps_its_rows_through_spooling_and_widening)
{
    struct random random = {3};
    const size_t budgets[] = {0, 100, 500, MEBIBYTE};
    for (size_t trial = 0; trial < COUNT_OF(budgets); trial++) {
        struct store store = {.budget = budgets[trial]};
        struct matrix_buffer expected = {0};
        struct matrix_buffer scratch = {0};
        for (int part = 0; part < 5; part++) {
            const struct matrix rows = random_matrix(&random, 7, 9, (enum element)(part % 3));
            store_append(&store, rows);
            matrix_buffer_append(&expected, rows);
            matrix_free(rows);
            assert_true(store_resident(&store) <= budgets[trial]);
        }
        assert_near(largest_difference(store_rows(&store, 0, 99, &scratch), expected.matrix), 0, 0);
        assert_near(largest_difference(store_columns(&store, 2, 4, &scratch),
                                       matrix_columns(expected.matrix, 2, 4)),
                    0, 0);
        store_free(&store);
        matrix_buffer_free(&expected);
        matrix_buffer_free(&scratch);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(narrowing_rounds_and_clips),
        cmocka_unit_test(transposing_swaps_indices),
        cmocka_unit_test(any_covering_grid_folds_back_exactly),
        cmocka_unit_test(a_store_keeps_its_rows_through_spooling_and_widening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
