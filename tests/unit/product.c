#include "check.h"

#include "linalg/product_job.h"

#if defined(__x86_64__)
/* The VNNI sources once more, on SIMDe's emulation, so that a CPU without VNNI tests them too. */
extern const struct tile_kernel emulated_avx_vnni, emulated_avx512_vnni;
#endif

static double sample_of(struct matrix m, enum vectors of, size_t vector, size_t k)
{
    return of == OF_ROWS ? matrix_get(m, vector, k) : matrix_get(m, k, vector);
}

static void plain_product(struct product_job job)
{
    for (size_t i = 0; i < job.sums.rows; i++)
        for (size_t j = 0; j < (job.lower ? i + 1 : job.sums.columns); j++)
            for (size_t k = 0; k < vectors_length(job.left, job.of); k++)
                matrix_reals(job.sums, i)[j] +=
                    sample_of(job.left, job.of, i, k) * sample_of(job.right, job.of, j, k);
}

/* `extreme` 1 is all 255, 2 is all 0, and 3 is either. */
static struct matrix vectors_of(struct random *random, size_t count, size_t length, enum vectors of,
                                int extreme)
{
    const size_t columns = of == OF_ROWS ? length : count;
    struct matrix m =
        random_matrix(random, of == OF_ROWS ? count : length, columns + (extreme == 1), ELEMENT_U8);
    uint8_t *bytes = m.data;
    for (size_t i = 0; extreme && i < m.rows * m.columns; i++)
        bytes[i] = extreme == 1 || (extreme == 3 && bytes[i] % 2) ? 255 : 0;
    m.columns = columns;
    return m;
}

static void compare_paths(struct product_job job)
{
    const struct tile_kernel *kernels[8];
    size_t count = 0;
#if defined(__x86_64__)
    const struct tile_kernel *native[] = {&tile_avx2, &tile_avx_vnni, &tile_avx512_vnni};
    for (size_t i = 0; i < COUNT_OF(native); i++)
        if (cpu_has(native[i]->level))
            kernels[count++] = native[i];
    kernels[count++] = &emulated_avx_vnni;
    kernels[count++] = &emulated_avx512_vnni;
#endif
    const struct matrix expected = job.sums;
    matrix_fill(expected, 7);
    plain_product(job);
    job.sums = matrix_new(expected.rows, expected.columns, ELEMENT_F64);
    for (size_t path = 0; path < count + 2; path++) {
        matrix_fill(job.sums, 7);
        if (path < count)
            product_by_tiles(job, kernels[path]);
        else if (path == count)
            product_by_floats(job);
        else
            product_by_doubles(job);
        assert_near(largest_difference(job.sums, expected), 0, 0);
    }
    matrix_free(job.sums);
}

TEST(every_kernel_equals_plain_c)
{
    const size_t shapes[][3] = {{1, 1, 1},     {1, 3, 2},     {5, 1, 3},
                                {7, 17, 5},    {49, 47, 131}, {200, 193, 9},
                                {13, 9, 2049}, {2, 3, 70001}, {3, 1600, 6}};
    struct random random = {1};
    for (size_t s = 0; s < COUNT_OF(shapes); s++)
        for (int variant = 0; variant < 16; variant++) {
            const enum vectors of = variant & 1 ? OF_COLUMNS : OF_ROWS;
            const bool lower = variant & 2;
            const struct matrix left =
                vectors_of(&random, shapes[s][0], shapes[s][2], of, variant / 4);
            const struct matrix right =
                vectors_of(&random, shapes[s][1], shapes[s][2], of, variant / 4);
            const struct matrix sums = matrix_zeros(shapes[s][0], shapes[s][lower ? 0 : 1]);
            compare_paths((struct product_job){sums, left, lower ? left : right, of, lower});
            matrix_free(left);
            matrix_free(right);
            matrix_free(sums);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kernel_equals_plain_c)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
