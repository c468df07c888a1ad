#include "linalg/eigen.h"

#include "base/memory.h"
#include "base/progress.h"
#include "linalg/basis.h"
#include "linalg/eigen_solvers.h"
#include "linalg/multiply.h"
#include "linalg/squares.h"

#include <math.h>

enum { LEAST_BLOCK = 2, FIRST_GUESS = 16, LEAST_KRYLOV_SIZE = 300, SIZE_OVER_COUNT = 9 };

/* Values this close, as a share of the greatest, may be copies of one. */
static const double TIE = 1e-11;

/* A sum that is short only by rounding is reached. */
static const double SUM_SLACK = 1e-13;

size_t eigen_count_for(const double *values, size_t count, struct eigen_goal goal)
{
    double sum = 0;
    count = size_min(count, goal.count);
    for (size_t i = 0; i < count && goal.sum > 0; i++)
        if ((sum += values[i]) >= goal.sum * (1 - SUM_SLACK))
            return i + 1;
    return count;
}

void eigenpairs_keep(struct eigenpairs *pairs, size_t count)
{
    pairs->count = pairs->vectors.rows = count;
    pairs->vectors.data =
        reallocate(pairs->vectors.data, count * pairs->vectors.stride, sizeof(double));
}

void eigenpairs_free(struct eigenpairs pairs)
{
    free(pairs.values);
    matrix_free(pairs.vectors);
}

static size_t least_capacity(size_t count, size_t block)
{
    return count + count / 2 + 3 * block;
}

static size_t formed_memory(size_t size)
{
    const size_t work = eigen_dense_memory(size);
    return work == SIZE_MAX ? work : work + size * size * sizeof(double);
}

size_t eigen_least_memory(size_t size, size_t count)
{
    const size_t capacity = least_capacity(count, size_min(count + 1, FIRST_GUESS));
    return capacity > size ? formed_memory(size)
                           : size_min(eigen_krylov_memory(size, capacity), formed_memory(size));
}

static bool affords(struct eigen_goal goal, size_t bytes)
{
    return !goal.memory || bytes <= goal.memory;
}

/* A block finds at most as many copies of a value as it has vectors. */
static bool may_have_missed_a_copy(struct eigenpairs pairs, size_t block)
{
    const double tie = TIE * fabs(pairs.values[0]);
    for (size_t i = block; i < pairs.count; i++)
        if (pairs.values[i - block] - pairs.values[i - 1] <= tie &&
            pairs.values[i - 1] - pairs.values[pairs.count - 1] > tie)
            return true;
    return false;
}

/* The result is empty if the space or the memory is too small for an iteration. */
static struct eigenpairs iterate(const struct linear_operator *map, size_t count,
                                 struct eigen_goal goal)
{
    size_t least_block = LEAST_BLOCK;
    for (;;) {
        size_t block = size_max(map->block, least_block);
        size_t capacity = size_min(size_max(6 * count, 12 * block) + 64, map->size);
        while (capacity && !affords(goal, eigen_krylov_memory(map->size, capacity)))
            capacity--;
        while (block > least_block && capacity < least_capacity(count, block))
            block--;
        if (capacity < least_capacity(count, block))
            return (struct eigenpairs){0};
        const struct eigenpairs pairs = eigen_krylov(map, count, block, capacity);
        if (!may_have_missed_a_copy(pairs, block))
            return pairs;
        eigenpairs_free(pairs);
        least_block = size_min(4 * block, count);
    }
}

static struct eigenpairs solve_dense(const struct linear_operator *map, struct matrix formed,
                                     struct eigen_goal goal)
{
    const size_t size = map->size;
    const size_t needed = formed.data ? eigen_dense_memory(size) : formed_memory(size);
    if (!affords(goal, needed))
        fail("so many eigenvectors of length %zu do not fit in the %zu MiB that are left; ask for "
             "fewer, or raise --memory",
             size, goal.memory / MEBIBYTE);
    const struct matrix symmetric = formed.data ? formed : matrix_new(size, size, ELEMENT_F64);
    for (size_t first = 0; !formed.data && first < size; first += 4 * map->block) {
        const struct matrix band = matrix_block(symmetric, first, 4 * map->block);
        const struct matrix units = matrix_zeros(band.rows, size);
        for (size_t i = 0; i < band.rows; i++)
            matrix_reals(units, i)[first + i] = 1;
        map->apply(map->context, band, units);
        matrix_free(units);
    }
    squares_check_finite(symmetric);
    progress_update("finding eigenvectors", 0, 0);
    const struct eigenpairs pairs = eigen_dense(symmetric, goal);
    report_detail("eigenpairs: %zu of %zu, by tridiagonal reduction", pairs.count, size);
    if (!formed.data)
        matrix_free(symmetric);
    return pairs;
}

/* Where a sum is the goal, the count is not known: guess, and raise the guess until it is met. */
static struct eigenpairs solve(const struct linear_operator *map, struct matrix formed,
                               struct eigen_goal goal)
{
    const size_t size = map->size;
    const bool dense_fits =
        affords(goal, formed.data ? eigen_dense_memory(size) : formed_memory(size));
    size_t count = goal.sum > 0 ? size_min(FIRST_GUESS, goal.count) : goal.count;
    struct eigenpairs pairs = {0};
    while (!dense_fits || (size >= LEAST_KRYLOV_SIZE && count * SIZE_OVER_COUNT <= size)) {
        pairs = iterate(map, count, goal);
        double missing = goal.sum * (1 - SUM_SLACK);
        for (size_t i = 0; i < pairs.count; i++)
            missing -= pairs.values[i];
        if (pairs.count == 0 || missing <= 0 || count == goal.count ||
            pairs.values[count - 1] <= TIE * pairs.values[0])
            break;
        /* No later value exceeds the last, so at least this many more are needed. */
        const double more = fmin(missing / pairs.values[count - 1], (double)size);
        count = size_min(count + size_max(count, 2 * (size_t)more), goal.count);
        eigenpairs_free(pairs);
        pairs = (struct eigenpairs){0};
    }
    if (pairs.count == 0)
        pairs = solve_dense(map, formed, goal);
    eigenpairs_keep(&pairs, eigen_count_for(pairs.values, pairs.count, goal));
    basis_fix_signs(pairs.vectors);
    return pairs;
}

struct eigenpairs eigen_of_operator(const struct linear_operator *map, struct eigen_goal goal)
{
    return solve(map, (struct matrix){0}, goal);
}

static void apply_matrix(void *context, struct matrix to, struct matrix from)
{
    multiply(to, from, AS_IS, *(const struct matrix *)context, AS_IS);
}

struct eigenpairs eigen_of_matrix(struct matrix symmetric, struct eigen_goal goal)
{
    /* Small blocks need the fewest vectors; larger ones read a matrix beyond the cache less often.
     */
    const size_t size = symmetric.rows;
    const struct linear_operator map = {
        .size = size,
        .block = size < 1500 ? 8 : 16,
        .cost = (double)size * (double)size,
        .apply = apply_matrix,
        .context = &symmetric,
    };
    return solve(&map, symmetric, goal);
}
