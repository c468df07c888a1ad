/*
 * The Hessian is the ridge plus, for each pair of classes a and b,
 * (e_a - e_b)(e_a - e_b)' (x) sum p_a p_b x x'. Few rows are in doubt between a given pair, so each
 * sum is taken over a sample of rows, drawn in proportion to their terms.
 */
#include "classify/curvature.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/cholesky.h"
#include "linalg/means.h"
#include "linalg/multiply.h"
#include "linalg/product.h"
#include "linalg/squares.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { LARGEST_WHOLE = 2048, MOST_PAIRED_CLASSES = 48, MOST_BLOCK_VALUES = 1 << 24 };
enum { GATHERED_ROWS = 256, SAMPLES_AN_UNKNOWN = 64, LEAST_SAMPLES = 8192 };
enum { LEAST_SAMPLES_A_COLUMN = 12 };

/* Added to the diagonal, as a share of it, where columns are dependent or classes all move alike.
 */
static const double LEAST_JITTER = 1e-11;
static const double JITTER_GROWTH = 1000;
static const double DAMPING_SHARE = 0.01;

static size_t width_of(const struct loss *loss)
{
    return loss->rows.columns + 1;
}

static size_t distinct_classes(const struct curvature *curvature)
{
    return curvature->form == CURVATURE_SHARED ? 1 : curvature->loss->classes->count;
}

/* How many rows, of all sums together, are enough. */
static size_t sample_count(const struct curvature *curvature)
{
    const size_t each =
        curvature->form == CURVATURE_WHOLE ? SAMPLES_AN_UNKNOWN : LEAST_SAMPLES_A_COLUMN;
    return size_max(each * distinct_classes(curvature) * width_of(curvature->loss), LEAST_SAMPLES);
}

static double *variances_of(struct matrix rows)
{
    struct means means = {0};
    double *variances = allocate(rows.columns + 1, sizeof *variances);
    means_add(&means, rows);
    squares_check_finite(matrix_of_vector(means.squares, rows.columns));
    for (size_t j = 0; j < rows.columns; j++)
        variances[j] = means.squares[j] / (double)rows.rows;
    variances[rows.columns] = 1;
    means_free(&means);
    return variances;
}

/* By standardised length, so that a row with a rare feature is seldom left out of a sample. */
static float *reach_of(const struct loss *loss, const double *variances)
{
    const struct matrix features = matrix_new(1, width_of(loss), ELEMENT_F64);
    double *units = allocate(features.columns, sizeof *units);
    double *x = features.data;
    float *reach = allocate(loss->rows.rows, sizeof *reach);
    for (size_t j = 0; j < features.columns; j++)
        units[j] = variances[j] > 0 ? 1 / sqrt(variances[j]) : 0;
    for (size_t i = 0; i < loss->rows.rows; i++) {
        loss_features(loss, features, i);
        for (size_t j = 0; j < features.columns; j++)
            x[j] *= units[j];
        reach[i] = (float)(vector_dot(x, x, features.columns) / (double)features.columns);
    }
    free(units);
    matrix_free(features);
    return reach;
}

struct curvature curvature_open(const struct loss *loss)
{
    const size_t classes = loss->classes->count;
    const size_t width = width_of(loss);
    const size_t count = loss->rows.rows;
    struct curvature curvature = {loss, CURVATURE_SHARED, .variances = variances_of(loss->rows),
                                  .chances = allocate(count, classes * sizeof(float))};
    curvature.reach = reach_of(loss, curvature.variances);
    if (classes * width <= LARGEST_WHOLE && classes <= MOST_PAIRED_CLASSES)
        curvature.form = CURVATURE_WHOLE;
    else if (classes * width * width <= MOST_BLOCK_VALUES)
        curvature.form = CURVATURE_BY_CLASS;
    if (curvature.form == CURVATURE_BY_CLASS && classes <= GROUPS_MOST_CLASSES)
        curvature.group_count = classes - 2;
    const size_t blocks = distinct_classes(&curvature) + curvature.group_count;
    curvature.factors = matrix_new(
        blocks * width, curvature.form == CURVATURE_WHOLE ? classes * width : width, ELEMENT_F64);
    return curvature;
}

/* One sum of weighted x x'. Its weights are p_a p_b, or p_a (1 - p_a) if b is a; a may be a group.
 */
struct term {
    size_t a, b;
};

static inline double weight_of(const struct curvature *curvature, struct term term, size_t row)
{
    const struct loss *loss = curvature->loss;
    if (term.a != term.b)
        return (double)chance_probability(loss_chances(loss, term.a)[row]) *
               chance_probability(loss_chances(loss, term.b)[row]);
    if (term.a >= loss->classes->count)
        return group_variance(curvature->groups[term.a - loss->classes->count], loss, row);
    if (curvature->form != CURVATURE_SHARED)
        return chance_variance(loss_chances(loss, term.a)[row]);
    double sum = 0;
    for (size_t k = 0; k < loss->classes->count; k++)
        sum += chance_variance(loss_chances(loss, k)[row]);
    return sum / (double)loss->classes->count;
}

static double importance_of(const struct curvature *curvature, struct term term)
{
    double total = 0;
    for (size_t i = 0; i < curvature->loss->rows.rows; i++)
        total += weight_of(curvature, term, i) * curvature->reach[i];
    return total;
}

/* Draws a row each time that the running importance passes another `spacing`; counts them. */
static size_t add_sample(const struct curvature *curvature, struct term term, double spacing,
                         struct matrix sums)
{
    const struct loss *loss = curvature->loss;
    const struct matrix gathered = matrix_new(GATHERED_ROWS, sums.columns, ELEMENT_F64);
    /* A light term needs its share of rows too: for an easy class it is all that there is. */
    const size_t least = LEAST_SAMPLES_A_COLUMN * sums.columns;
    spacing = fmin(spacing, importance_of(curvature, term) / (double)least);
    size_t count = 0;
    double total = spacing / 2;
    for (size_t i = 0; i < loss->rows.rows; i++) {
        double weight = weight_of(curvature, term, i);
        const double importance = weight * curvature->reach[i];
        if (importance <= spacing) {
            total += importance;
            if (total <= spacing)
                continue;
            total -= spacing;
            weight = spacing / curvature->reach[i];
        }
        const struct matrix row = matrix_rows(gathered, count++ % GATHERED_ROWS, 1);
        loss_features(loss, row, i);
        matrix_scale(row, sqrt(weight));
        if (count % GATHERED_ROWS == 0)
            product_add_lower(sums, gathered, OF_COLUMNS);
    }
    if (count % GATHERED_ROWS)
        product_add_lower(sums, matrix_rows(gathered, 0, count % GATHERED_ROWS), OF_COLUMNS);
    matrix_free(gathered);
    return count;
}

static struct matrix block_at(const struct curvature *curvature, size_t down, size_t across)
{
    const size_t width = width_of(curvature->loss);
    return matrix_columns(matrix_rows(curvature->factors, down * width, width), across * width,
                          width);
}

struct job {
    const struct curvature *curvature;
    double spacing;
    atomic_size_t drawn;
};

static void sum_pair(void *context, size_t index)
{
    struct job *job = context;
    const size_t classes = job->curvature->loss->classes->count;
    const struct term term = {index / classes, index % classes};
    if (term.b >= term.a)
        return;
    const struct matrix block = block_at(job->curvature, term.a, term.b);
    job->drawn += add_sample(job->curvature, term, job->spacing, block);
    product_mirror(block);
    matrix_scale(block, -1);
}

/* Each pair's sum comes off the block between its classes, and goes onto the block of each. */
static void sum_whole(struct job *job)
{
    const struct curvature *curvature = job->curvature;
    const size_t classes = curvature->loss->classes->count;
    const size_t width = width_of(curvature->loss);
    parallel_for(classes * classes, sum_pair, job);
    for (size_t a = 0; a < classes; a++)
        for (size_t b = 0; b < classes; b++)
            for (size_t i = 0; a != b && i < width; i++)
                vector_add(matrix_reals(block_at(curvature, a, a), i), -1,
                           matrix_reals(block_at(curvature, size_max(a, b), size_min(a, b)), i),
                           i + 1);
}

static void sum_class(void *context, size_t index)
{
    struct job *job = context;
    job->drawn += add_sample(job->curvature, (struct term){index, index}, job->spacing,
                             block_at(job->curvature, index, 0));
}

static struct matrix factor_at(const struct curvature *curvature, size_t index)
{
    const size_t side = curvature->factors.columns;
    return matrix_rows(curvature->factors, index * side, side);
}

static void factor_block(void *context, size_t index)
{
    const struct curvature *curvature = ((const struct job *)context)->curvature;
    const size_t width = width_of(curvature->loss);
    const struct matrix block = factor_at(curvature, index);
    const struct matrix sums = matrix_clone(block, ELEMENT_F64);
    double jitter = LEAST_JITTER;
    do {
        matrix_copy(block, sums);
        for (size_t i = 0; i < block.rows; i++) {
            double *diagonal = matrix_reals(block, i) + i;
            *diagonal += i % width < width - 1 ? curvature->loss->ridge : 0;
            *diagonal += curvature->damping * curvature->variances[i % width];
            *diagonal = *diagonal > 0 ? *diagonal * (1 + jitter) : 1;
        }
        jitter *= JITTER_GROWTH;
    } while (!cholesky_factor(block));
    matrix_free(sums);
}

/* The importance of all terms together, over the count of samples. */
static double spacing_of(const struct curvature *curvature)
{
    double total = 0;
    for (size_t k = 0; k < distinct_classes(curvature); k++)
        total += importance_of(curvature, (struct term){k, k});
    return total / (curvature->form == CURVATURE_WHOLE ? 2 : 1) / (double)sample_count(curvature);
}

void curvature_update(struct curvature *curvature, double gain)
{
    const struct loss *loss = curvature->loss;
    const size_t blocks = curvature->factors.rows / curvature->factors.columns;
    struct job job = {curvature, spacing_of(curvature), 0};
    memcpy(curvature->chances, loss->chances,
           loss->rows.rows * loss->classes->count * sizeof(float));
    curvature->damping = curvature->form == CURVATURE_WHOLE ? 0 : DAMPING_SHARE * gain;
    if (curvature->group_count)
        groups_find(curvature->groups, loss);
    matrix_fill(curvature->factors, 0);
    if (curvature->form == CURVATURE_WHOLE)
        sum_whole(&job);
    else
        parallel_for(blocks, sum_class, &job);
    parallel_for(blocks, factor_block, &job);

    const size_t width = width_of(loss);
    const size_t side = curvature->factors.columns;
    const size_t work = job.drawn * width * width / 2 + curvature->factors.rows * side * side / 3;
    curvature->patience =
        work / size_max(loss->rows.rows * loss->classes->count * (4 * width + 100), 1);
}

double curvature_drift(const struct curvature *curvature)
{
    const struct loss *loss = curvature->loss;
    const size_t count = loss->rows.rows;
    double drift = 0;
    for (size_t k = 0; k < loss->classes->count; k++) {
        const float *then = curvature->chances + k * count;
        const float *now = loss_chances(loss, k);
        double change = 0;
        double total = 0;
        for (size_t i = 0; i < count; i++) {
            change += fabsf(chance_variance(now[i]) - chance_variance(then[i]));
            total += chance_variance(then[i]);
        }
        drift = fmax(drift, total > 0 ? change / total : 1);
    }
    return drift;
}

/* Moving all classes alike changes no probability, so the search keeps their sum at 0. */
static void remove_common(struct matrix m)
{
    double *mean = allocate(m.columns, sizeof *mean);
    means_centre(m, mean);
    free(mean);
}

/* Classes that are confused with each other move far more freely together than each does alone. */
static void add_group_moves(const struct curvature *curvature, struct matrix moves,
                            struct matrix gradient)
{
    const struct matrix move = matrix_new(1, gradient.columns, ELEMENT_F64);
    for (size_t g = 0; g < curvature->group_count; g++) {
        matrix_fill(move, 0);
        for (size_t k = 0; k < gradient.rows; k++)
            if (group_has(curvature->groups[g], k))
                vector_add(move.data, 1, matrix_reals(gradient, k), move.columns);
        cholesky_solve(factor_at(curvature, gradient.rows + g), move.data);
        for (size_t k = 0; k < gradient.rows; k++)
            if (group_has(curvature->groups[g], k))
                vector_add(matrix_reals(moves, k), 1, move.data, move.columns);
    }
    matrix_free(move);
}

void curvature_solve(const struct curvature *curvature, struct matrix gradient)
{
    remove_common(gradient);
    const struct matrix given = matrix_clone(gradient, ELEMENT_F64);
    for (size_t k = 0; k < (curvature->form == CURVATURE_WHOLE ? 1 : gradient.rows); k++)
        cholesky_solve(factor_at(curvature, curvature->form == CURVATURE_BY_CLASS ? k : 0),
                       matrix_reals(gradient, k));
    add_group_moves(curvature, gradient, given);
    remove_common(gradient);
    matrix_free(given);
}

void curvature_close(struct curvature *curvature)
{
    matrix_free(curvature->factors);
    free(curvature->variances);
    free(curvature->reach);
    free(curvature->chances);
}
