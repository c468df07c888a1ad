#include "check.h"

#include "classify/probe.h"

struct problem {
    size_t rows, columns, classes;
    double gap;    /* between the classes' means, against noise of 1 */
    double growth; /* of the unit, from each column to the next */
    double ridge;
};

static double unit_of(struct problem problem, size_t column)
{
    return pow(problem.growth, (double)column - (double)problem.columns / 2);
}

/* Adds a row's term of the gradient, which has a row for each class: by weight, and by bias. */
static void add_gradient(struct matrix gradient, struct probe probe, const double *x, size_t own)
{
    const size_t width = probe.weights.columns;
    double *terms = allocate(gradient.rows, sizeof *terms);
    double total = 0;
    for (size_t k = 0; k < gradient.rows; k++) {
        double score = probe.bias[k];
        for (size_t j = 0; j < width; j++)
            score += matrix_get(probe.weights, k, j) * x[j];
        total += terms[k] = exp(score);
    }
    for (size_t k = 0; k < gradient.rows; k++)
        for (size_t j = 0; j <= width; j++)
            matrix_reals(gradient, k)[j] +=
                (terms[k] / total - (k == own)) * (j < width ? x[j] : 1);
    free(terms);
}

/* The loss is convex, so its minimum is where the gradient vanishes. */
static void check_minimum(struct problem problem)
{
    struct random random = {problem.rows};
    const struct matrix means =
        random_matrix(&random, problem.classes, problem.columns, ELEMENT_F64);
    const struct matrix rows = random_matrix(&random, problem.rows, problem.columns, ELEMENT_F64);
    const struct classes classes = {problem.classes, NULL, allocate(problem.rows, sizeof(size_t))};
    for (size_t i = 0; i < rows.rows; i++) {
        classes.of_row[i] = i % classes.count;
        double *x = matrix_reals(rows, i);
        for (size_t j = 0; j < rows.columns; j++)
            x[j] = (2 + x[j] + problem.gap * matrix_get(means, classes.of_row[i], j)) *
                   unit_of(problem, j);
    }
    const struct probe probe = probe_fit(rows, &classes, problem.ridge);
    const struct matrix gradient = matrix_zeros(classes.count, rows.columns + 1);
    for (size_t i = 0; i < rows.rows; i++)
        add_gradient(gradient, probe, matrix_reals(rows, i), classes.of_row[i]);
    const double tolerance = 1e-7 * (double)rows.rows;
    for (size_t k = 0; k < classes.count; k++) {
        assert_near(matrix_get(gradient, k, rows.columns), 0, tolerance);
        for (size_t j = 0; j < rows.columns; j++)
            assert_near(matrix_get(gradient, k, j),
                        -problem.ridge * matrix_get(probe.weights, k, j),
                        tolerance * fmax(unit_of(problem, j), sqrt(problem.ridge)));
    }
    matrix_free(gradient);
    probe_free(probe);
    classes_free(classes);
    matrix_free(rows);
    matrix_free(means);
}

TEST(columns_in_any_units_converge)
{
    check_minimum((struct problem){500, 8, 3, 0.5, 1, 1});
    check_minimum((struct problem){500, 8, 3, 0.5, 100, 1});
    check_minimum((struct problem){500, 8, 2, 0.2, 100, 0});
}

TEST(separable_classes_converge)
{
    check_minimum((struct problem){90, 6, 4, 10, 1, 1e-9});
    check_minimum((struct problem){30, 200, 5, 1, 1, 1e-3});
}

TEST(plentiful_rows_converge_from_a_sample)
{
    check_minimum((struct problem){12000, 6, 4, 0.7, 3, 1});
}

TEST(many_classes_converge_on_a_smaller_hessian)
{
    check_minimum((struct problem){600, 5, 60, 1, 2, 1});
    check_minimum((struct problem){600, 5, 70, 1, 2, 1});
    check_minimum((struct problem){260, 260, 250, 0.1, 1, 100});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_in_any_units_converge),
        cmocka_unit_test(separable_classes_converge),
        cmocka_unit_test(plentiful_rows_converge_from_a_sample),
        cmocka_unit_test(many_classes_converge_on_a_smaller_hessian),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
