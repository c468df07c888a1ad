/*
 * Block Lanczos with full reorthogonalisation and thick restarts. The rows Q of the basis keep
 *
 *     Q[0 .. used) A = H Q[0 .. used + block),
 *
 * so an eigenvector y of H's square part gives the Ritz vector y Q, whose residual is y times H's
 * last columns. No product with A is spent on testing.
 */
#include "linalg/eigen_solvers.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"
#include "linalg/basis.h"
#include "linalg/multiply.h"
#include "linalg/product.h"
#include "linalg/squares.h"

#include <float.h>
#include <math.h>

/* A residual may be this share of its own eigenvalue, or be at the rounding of the greatest. */
static const double TOLERANCE = 1e-12;
static const double ROUNDING = 4 * DBL_EPSILON;

/* Solving H takes about as long as this many multiply-adds, times its order cubed. */
static const double TEST_COST = 6;

enum { ROTATION_COLUMNS = 1024, MOST_SWEEPS = 100, MOST_ROUNDS = 8 };

struct lanczos {
    const struct linear_operator *map;
    size_t block, used;
    size_t coupled; /* the last block touches only the basis from here on */
    struct matrix basis, projected;
    struct random random;
};

size_t eigen_krylov_memory(size_t size, size_t capacity)
{
    return (size + 4 * capacity + ROTATION_COLUMNS) * capacity * sizeof(double);
}

/* Noise at the level of rounding: where the Krylov space is exhausted, it opens a new direction. */
static void perturb(struct lanczos *state, struct matrix rows)
{
    for (size_t i = 0; i < rows.rows; i++) {
        double *row = matrix_reals(rows, i);
        const double size = matrix_largest(matrix_rows(rows, i, 1)) / sqrt((double)rows.columns);
        const double level = fmax(size * DBL_EPSILON, DBL_MIN / DBL_EPSILON);
        for (size_t j = 0; j < rows.columns; j++)
            row[j] += level * random_signed(&state->random);
    }
}

/* Makes the rows after the first `known` orthonormal to all, and fills their line of H. */
static void orthogonalise(struct lanczos *state, size_t known, struct matrix line)
{
    const size_t block = state->block;
    const struct matrix fresh = matrix_rows(state->basis, known, block);
    const struct matrix factor = matrix_columns(line, known, block);
    const struct matrix overlaps = matrix_new(block, known, ELEMENT_F64);
    const struct matrix step = matrix_new(block, block, ELEMENT_F64);
    const struct matrix before = matrix_zeros(block, block);
    for (size_t i = 0; i < block; i++)
        matrix_reals(before, i)[i] = 1;
    matrix_fill(line, 0);

    /* The first round takes off what the recurrence predicts; later ones, what rounding left. */
    for (size_t round = 0, first = state->coupled;; round++, first = 0) {
        const struct matrix old = matrix_rows(state->basis, first, known - first);
        const struct matrix overlap = matrix_view(overlaps.data, block, old.rows, ELEMENT_F64);
        multiply(overlap, fresh, AS_IS, old, TRANSPOSED);
        multiply_add(fresh, -1, overlap, AS_IS, old, AS_IS);
        multiply_add(matrix_columns(line, first, old.rows), 1, before, AS_IS, overlap, AS_IS);
        basis_orthonormalise(fresh, step);
        multiply(factor, before, AS_IS, step, AS_IS);
        matrix_copy(before, factor);
        if (round > 0 && vector_norm(overlap.data, block * old.rows) < 0.5)
            break;
        if (round == MOST_ROUNDS)
            fail("the eigenvalue iteration lost its basis");
    }
    matrix_free(overlaps);
    matrix_free(step);
    matrix_free(before);
}

static void extend(struct lanczos *state)
{
    const size_t known = state->used + state->block;
    const struct matrix fresh = matrix_rows(state->basis, known, state->block);
    state->map->apply(state->map->context, fresh,
                      matrix_rows(state->basis, state->used, state->block));
    squares_check_finite(fresh);
    const struct matrix line = matrix_rows(state->projected, state->used, state->block);
    const bool vanished = matrix_largest(fresh) == 0;
    perturb(state, fresh);
    orthogonalise(state, known, line);
    if (vanished)
        matrix_fill(line, 0);
    state->coupled = state->used;
    state->used = known;
}

static struct eigenpairs ritz_pairs(const struct lanczos *state, size_t count)
{
    const struct matrix square = matrix_clone(
        matrix_columns(matrix_rows(state->projected, 0, state->used), 0, state->used), ELEMENT_F64);
    const struct eigenpairs ritz = eigen_dense(square, (struct eigen_goal){.count = count});
    matrix_free(square);
    return ritz;
}

static size_t count_converged(const struct lanczos *state, struct eigenpairs ritz, size_t count)
{
    const size_t last = state->used - state->block;
    const struct matrix residuals = matrix_new(count, state->block, ELEMENT_F64);
    multiply(residuals, matrix_columns(matrix_rows(ritz.vectors, 0, count), last, state->block),
             AS_IS,
             matrix_columns(matrix_rows(state->projected, last, state->block), state->used,
                            state->block),
             AS_IS);
    const double floor = ROUNDING * matrix_largest(matrix_rows(state->projected, 0, state->used));
    size_t converged = 0;
    for (size_t i = 0; i < count; i++)
        converged += vector_norm(matrix_reals(residuals, i), state->block) <=
                     fmax(TOLERANCE * fabs(ritz.values[i]), floor);
    matrix_free(residuals);
    return converged;
}

/* Puts the Ritz vectors at the top of the basis, a few columns at a time to spare memory. */
static void rotate(const struct lanczos *state, struct matrix mixtures)
{
    struct matrix_buffer scratch = {0};
    for (size_t first = 0; first < state->basis.columns; first += ROTATION_COLUMNS) {
        const struct matrix part = vectors_block(matrix_rows(state->basis, 0, state->used),
                                                 OF_COLUMNS, first, ROTATION_COLUMNS);
        multiply(matrix_buffer_shape(&scratch, mixtures.rows, part.columns, ELEMENT_F64), mixtures,
                 AS_IS, part, AS_IS);
        matrix_copy(matrix_rows(part, 0, mixtures.rows), scratch.matrix);
    }
    matrix_buffer_free(&scratch);
}

static void restart(struct lanczos *state, struct eigenpairs ritz)
{
    rotate(state, ritz.vectors);
    matrix_copy(matrix_rows(state->basis, ritz.count, state->block),
                matrix_rows(state->basis, state->used, state->block));
    matrix_fill(matrix_rows(state->projected, 0, ritz.count), 0);
    for (size_t i = 0; i < ritz.count; i++)
        matrix_reals(state->projected, i)[i] = ritz.values[i];
    state->used = ritz.count;
    state->coupled = 0;
}

/* Tests come often where products are dear, and seldom where testing is. */
static size_t vectors_before_next_test(const struct lanczos *state)
{
    const double used = (double)state->used;
    const double cost = state->map->cost + 2 * used * (double)state->map->size;
    return (size_t)fmin(3 * TEST_COST * used * used * used / cost, used / 5) + 1;
}

struct eigenpairs eigen_krylov(const struct linear_operator *map, size_t count, size_t block,
                               size_t capacity)
{
    struct lanczos state = {map, block, .basis = matrix_new(capacity, map->size, ELEMENT_F64),
                            .projected = matrix_new(capacity, capacity, ELEMENT_F64)};
    for (size_t i = 0; i < block * map->size; i++)
        matrix_reals(state.basis, 0)[i] = random_signed(&state.random);
    basis_orthonormalise(matrix_rows(state.basis, 0, block), (struct matrix){0});

    size_t wait = 3 * count + 2 * block;
    for (size_t applied = 0; applied < MOST_SWEEPS * map->size;) {
        const size_t goal = state.used + wait;
        for (; state.used < goal && state.used + 2 * block <= capacity; applied += block)
            extend(&state);
        const bool full = state.used + 2 * block > capacity;
        const size_t spare = full ? (capacity - count - 2 * block) / 3 : 0;
        struct eigenpairs ritz = ritz_pairs(&state, count + spare);
        const size_t converged = count_converged(&state, ritz, count);
        progress_update("finding eigenvectors", converged, count);
        if (converged == count) {
            report_detail("eigenpairs: %zu of %zu, by block Lanczos: %zu products with %zu vectors",
                          count, map->size, applied / block, block);
            rotate(&state, matrix_rows(ritz.vectors, 0, count));
            matrix_free(ritz.vectors);
            matrix_free(state.projected);
            ritz.vectors = state.basis;
            eigenpairs_keep(&ritz, count);
            return ritz;
        }
        wait = vectors_before_next_test(&state);
        if (full)
            restart(&state, ritz);
        eigenpairs_free(ritz);
    }
    fail("the eigenvalue iteration does not converge");
}
