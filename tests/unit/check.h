/* What the unit tests share. Include it before any header of ours. */
#ifndef TESTS_UNIT_CHECK_H
#define TESTS_UNIT_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The name is ours. */
#undef fail

#include "base/memory.h"
#include "base/random.h"
#include "matrix/matrix.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance) \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)

static inline void check_near(double actual, double expected, double tolerance, const char *file,
                              int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

/* Doubles are uniform on [-1, 1), and integers on their whole range. */
static inline struct matrix random_matrix(struct random *random, size_t rows, size_t columns,
                                          enum element type)
{
    const struct matrix m = matrix_new(rows, columns, type);
    for (size_t i = 0; i < rows * columns; i++)
        if (type == ELEMENT_F64)
            ((double *)m.data)[i] = random_signed(random);
        else if (type == ELEMENT_U16)
            ((uint16_t *)m.data)[i] = (uint16_t)random_next(random);
        else
            ((uint8_t *)m.data)[i] = (uint8_t)random_next(random);
    return m;
}

static inline double largest_difference(struct matrix a, struct matrix b)
{
    double largest = a.rows == b.rows && a.columns == b.columns ? 0 : INFINITY;
    for (size_t i = 0; i < a.rows && isfinite(largest); i++)
        for (size_t j = 0; j < a.columns; j++) {
            const double difference = fabs(matrix_get(a, i, j) - matrix_get(b, i, j));
            largest = isnan(difference) ? INFINITY : fmax(largest, difference);
        }
    return largest;
}

#endif
