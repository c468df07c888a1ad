#include "linalg/squares.h"

#include "base/report.h"

#include <math.h>

static const double LEAST_SQUARABLE = 1e-140;

void squares_check_finite(struct matrix m)
{
    if (!isfinite(matrix_largest(m)))
        fail("the values are too large: their squares overflow a double");
}

void squares_check_size(double size)
{
    if (size > 0 && size < LEAST_SQUARABLE)
        fail("the values are too small: their squares underflow a double");
}
