#include "check.h"

#include "linalg/basis.h"
#include "linalg/eigen.h"
#include "linalg/multiply.h"
#include "linalg/product.h"
#include "linalg/svd.h"

enum { SIZE = 400 };

/* U' diag(values) V, for random orthonormal rows; V is U if `symmetric`. */
static struct matrix with_spectrum(const double *values, size_t rows, size_t columns,
                                   bool symmetric)
{
    struct random random = {5};
    const size_t count = size_min(rows, columns);
    const struct matrix u = random_matrix(&random, count, rows, ELEMENT_F64);
    const struct matrix v = symmetric ? matrix_clone(u, ELEMENT_F64)
                                      : random_matrix(&random, count, columns, ELEMENT_F64);
    const struct matrix product = matrix_new(rows, columns, ELEMENT_F64);
    basis_orthonormalise(u, (struct matrix){0});
    basis_orthonormalise(v, (struct matrix){0});
    for (size_t i = 0; i < count; i++)
        matrix_scale(matrix_rows(v, i, 1), values[i]);
    multiply(product, u, TRANSPOSED, v, AS_IS);
    matrix_free(u);
    matrix_free(v);
    return product;
}

static void assert_orthonormal(struct matrix rows, double tolerance)
{
    const struct matrix gram = product_gram(rows, OF_ROWS);
    for (size_t i = 0; i < rows.rows; i++)
        matrix_reals(gram, i)[i] -= 1;
    assert_near(matrix_largest(gram), 0, tolerance);
    matrix_free(gram);
}

static void check_pairs(const double *values, struct eigen_goal goal, size_t expected)
{
    const struct matrix a = with_spectrum(values, SIZE, SIZE, true);
    const struct matrix copy = matrix_clone(a, ELEMENT_F64);
    const struct eigenpairs pairs = eigen_of_matrix(copy, goal);
    const struct matrix images = matrix_new(pairs.count, SIZE, ELEMENT_F64);
    assert_int_equal(pairs.count, expected);
    multiply(images, pairs.vectors, AS_IS, a, AS_IS);
    for (size_t i = 0; i < pairs.count; i++) {
        assert_near(pairs.values[i], values[i], 1e-13 * values[0]);
        assert_near(basis_sign(matrix_reals(pairs.vectors, i), SIZE), 1, 0);
        vector_add(matrix_reals(images, i), -values[i], matrix_reals(pairs.vectors, i), SIZE);
        assert_near(vector_norm(matrix_reals(images, i), SIZE), 0, 2e-12 * values[0]);
    }
    assert_orthonormal(pairs.vectors, 1e-13);
    eigenpairs_free(pairs);
    matrix_free(images);
    matrix_free(copy);
    matrix_free(a);
}

static double spectrum(int kind, size_t i)
{
    switch (kind) {
    case 0: /* like a picture's */
        return 1 / pow((double)i + 1, 2);
    case 1: /* flat */
        return 1 - (double)i / 4000;
    case 2: /* more copies than a block has vectors, above a spread */
        return i < 25 ? 5 : 1 - (double)i / SIZE;
    case 3: /* few values, so the Krylov space runs out */
        return i < 3 ? 9 : i < 20 ? 2 : 1;
    case 4: /* of low rank */
        return i < 4 ? 4 - (double)i : 0;
    case 5:
        return 0;
    default: /* near the end of the range of doubles */
        return 1e200 / ((double)i + 1);
    }
}

TEST(leading_pairs_of_hard_spectra)
{
    double values[SIZE];
    for (int kind = 0; kind <= 6; kind++) {
        for (size_t i = 0; i < SIZE; i++)
            values[i] = spectrum(kind, i);
        check_pairs(values, (struct eigen_goal){.count = 1}, 1);
        check_pairs(values, (struct eigen_goal){.count = 30}, 30);
        check_pairs(values, (struct eigen_goal){.count = 200}, 200);
    }
}

TEST(a_sum_as_the_goal_and_little_memory)
{
    double values[SIZE];
    double sum = 0;
    for (size_t i = 0; i < SIZE; i++) {
        values[i] = 1 / ((double)i + 1);
        sum += values[i];
        if (i == 4 || i == 24 || i == 299) {
            for (size_t j = i + 1; j < SIZE; j++)
                values[j] = 1 / ((double)j + 1);
            check_pairs(values, (struct eigen_goal){.count = SIZE, .sum = sum - 1e-9}, i + 1);
        }
    }
    check_pairs(values, (struct eigen_goal){.count = 60, .memory = eigen_least_memory(SIZE, 60)},
                60);
}

TEST(small_singular_values_survive)
{
    double values[40];
    for (size_t i = 0; i < 40; i++)
        values[i] = pow(10, -12 * (double)i / 39);
    for (int tall = 0; tall < 2; tall++) {
        const struct matrix a = with_spectrum(values, tall ? 90 : 40, tall ? 40 : 90, false);
        const size_t counts[] = {3, 39};
        for (size_t c = 0; c < COUNT_OF(counts); c++) {
            const struct svd svd = svd_leading(a, counts[c], 1e-2);
            for (size_t i = 0; i < counts[c]; i++)
                assert_near(svd.values[i], values[i], 2e-15);
            assert_orthonormal(svd.left, 1e-12);
            assert_orthonormal(svd.right, 1e-12);
            svd_free(svd);
        }
        matrix_free(a);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leading_pairs_of_hard_spectra),
        cmocka_unit_test(a_sum_as_the_goal_and_little_memory),
        cmocka_unit_test(small_singular_values_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
