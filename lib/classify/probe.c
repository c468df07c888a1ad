/* L-BFGS, which starts from the estimated Hessian where it would usually start from the identity.
 */
#include "classify/probe.h"

#include "base/memory.h"
#include "base/progress.h"
#include "classify/curvature.h"
#include "linalg/basis.h"
#include "linalg/means.h"
#include "linalg/multiply.h"

#include <math.h>

enum { LEAST_PAIRS = 32, MOST_PAIRS = 256, ROWS_A_PAIR = 16, PAIR_VALUES = 1 << 22 };
enum { MOST_AGE = 12, MOST_STEPS = 10000, MOST_TRIALS = 60 };
enum { SAMPLE_STEP = 8, LEAST_ROWS_AN_UNKNOWN = 8 };

/* The minimum is reached when a Newton step would gain less than this share of the loss. */
static const double LEAST_GAIN = 1e-15;
static const double ROUGH_GAIN = 1e-3;
/* Below this every row is certain to 30 digits, and the floats of the chances give out. */
static const double LEAST_LOSS = 1e-30;
/* The share of the loss that its rounding may hide. */
static const double LOSS_ROUNDING = 1e-12;
static const double ARMIJO_SHARE = 1e-4;
static const double MOST_DRIFT = 0.2;

struct place {
    struct matrix point, gradient;
    double value;
};

/* One step, and the change of the gradient along it. */
struct pair {
    struct matrix step, change;
    double product;
};

struct descent {
    struct loss loss;
    struct curvature curvature;
    struct place here, there;
    struct matrix direction; /* uphill */
    struct pair pairs[MOST_PAIRS];
    size_t pair_count; /* since the curvature last drifted; the last `kept` are kept */
    size_t kept;
    double scale; /* of the inverse curvature, as the last step found it */
    size_t age;   /* of the curvature, in steps */
    size_t evaluations;
};

static double dot(struct matrix a, struct matrix b)
{
    return vector_dot(a.data, b.data, a.rows * a.columns);
}

static void add(struct matrix to, double factor, struct matrix from)
{
    vector_add(to.data, factor, from.data, to.rows * to.columns);
}

/* The two-loop recursion. */
static void choose_direction(struct descent *descent)
{
    const struct matrix direction = descent->direction;
    const size_t oldest = descent->pair_count - size_min(descent->pair_count, descent->kept);
    double shares[MOST_PAIRS];
    matrix_copy(direction, descent->here.gradient);
    for (size_t i = descent->pair_count; i-- > oldest;) {
        const struct pair *pair = &descent->pairs[i % descent->kept];
        shares[i % descent->kept] = dot(pair->step, direction) / pair->product;
        add(direction, -shares[i % descent->kept], pair->change);
    }
    curvature_solve(&descent->curvature, direction);
    matrix_scale(direction, descent->scale);
    for (size_t i = oldest; i < descent->pair_count; i++) {
        const struct pair *pair = &descent->pairs[i % descent->kept];
        add(direction, shares[i % descent->kept] - dot(pair->change, direction) / pair->product,
            pair->step);
    }
}

static void evaluate(struct descent *descent, struct place *place)
{
    place->value = loss_evaluate(&descent->loss, place->point, place->gradient);
    descent->evaluations++;
}

/* Backtracks, by the parabola through the two values and the slope, until `there` is lower. */
static bool find_lower(struct descent *descent, double slope)
{
    const double start = descent->here.value;
    double length = 1;
    for (size_t trial = 0; trial < MOST_TRIALS; trial++) {
        matrix_copy(descent->there.point, descent->here.point);
        add(descent->there.point, -length, descent->direction);
        evaluate(descent, &descent->there);
        const double gain = start - descent->there.value;
        if (gain >= ARMIJO_SHARE * length * slope - LOSS_ROUNDING * start)
            return true;
        length *= fmin(0.5, fmax(0.1, length * slope / (2 * (length * slope - gain))));
    }
    return false;
}

static struct matrix zeros_like(struct matrix m)
{
    return matrix_zeros(m.rows, m.columns);
}

/* Moves to `there`, and learns from the move. */
static void move(struct descent *descent)
{
    const struct place from = descent->here;
    struct pair *pair = &descent->pairs[descent->pair_count % descent->kept];
    descent->here = descent->there;
    descent->there = from;
    if (!pair->step.data)
        *pair = (struct pair){.step = zeros_like(from.point), .change = zeros_like(from.point)};
    matrix_copy(pair->step, descent->here.point);
    add(pair->step, -1, from.point);
    matrix_copy(pair->change, descent->here.gradient);
    add(pair->change, -1, from.gradient);
    pair->product = dot(pair->step, pair->change);
    matrix_copy(descent->direction, pair->change);
    curvature_solve(&descent->curvature, descent->direction);
    const double scale = pair->product / dot(pair->change, descent->direction);
    /* The loss is convex, so only rounding can make this false. */
    const bool sound = pair->product > 0 && scale > 0 && isfinite(scale);
    descent->pair_count = sound ? descent->pair_count + 1 : 0;
    descent->scale = sound ? scale : 1;
}

static void refresh(struct descent *descent, double gain)
{
    curvature_update(&descent->curvature, gain);
    descent->age = 0;
    descent->scale = 1;
}

/* Rare rows change the Hessian and hardly the drift, so age alone is a reason to update it too. */
static void keep_fresh(struct descent *descent, double gain)
{
    if (descent->age++ <= descent->curvature.patience)
        return;
    const bool drifted = curvature_drift(&descent->curvature) > MOST_DRIFT;
    if (drifted)
        descent->pair_count = 0;
    if (drifted || descent->age > MOST_AGE)
        refresh(descent, gain);
}

static void descend(struct descent *descent, double least_gain)
{
    static const char *const forms[] = {"whole", "by class", "shared"};
    double slope = 0;
    refresh(descent, slope);
    for (size_t step = 0; step < MOST_STEPS; step++) {
        progress_update("fitting, at step", step, 0);
        if (descent->loss.ridge == 0 && descent->loss.misfits == 0)
            fail("the classes are separable, so the weights grow without end unless --ridge is "
                 "above 0");
        keep_fresh(descent, slope);
        choose_direction(descent);
        slope = dot(descent->direction, descent->here.gradient);
        if (slope <= least_gain * descent->here.value || descent->here.value < LEAST_LOSS) {
            report_detail("probe: loss %.15g after %zu steps and %zu evaluations; Hessian %s",
                          descent->here.value, step, descent->evaluations,
                          forms[descent->curvature.form]);
            return;
        }
        if (!find_lower(descent, slope))
            break;
        move(descent);
    }
    fail("the fit has not converged after %zu evaluations; try a greater --ridge",
         descent->evaluations);
}

static void descent_free(struct descent *descent)
{
    for (size_t i = 0; i < MOST_PAIRS; i++) {
        matrix_free(descent->pairs[i].step);
        matrix_free(descent->pairs[i].change);
    }
    matrix_free(descent->direction);
    matrix_free(descent->there.point);
    matrix_free(descent->there.gradient);
    matrix_free(descent->here.point);
    matrix_free(descent->here.gradient);
    curvature_close(&descent->curvature);
    loss_close(&descent->loss);
}

/* Between a bias for rows as they are (direction -1) and one for rows less `centre`. */
static void shift_biases(struct matrix point, const double *centre, double direction)
{
    const size_t width = point.columns - 1;
    for (size_t k = 0; k < point.rows; k++)
        matrix_reals(point, k)[width] +=
            direction * vector_dot(matrix_reals(point, k), centre, width);
}

static void minimise(struct matrix point, struct matrix rows, const struct classes *classes,
                     double ridge, double least_gain);

/* The minimum for every few rows of each class is a cheap start, where rows are plentiful. */
static void start_from_sample(struct matrix point, struct matrix rows,
                              const struct classes *classes, double ridge)
{
    struct classes sampled = {classes->count, classes->names, allocate(rows.rows, sizeof(size_t))};
    struct matrix_buffer sample = {0};
    size_t *seen = allocate_zeroed(classes->count, sizeof *seen);
    for (size_t i = 0; i < rows.rows; i++)
        if (seen[classes->of_row[i]]++ % SAMPLE_STEP == 0) {
            sampled.of_row[sample.matrix.rows] = classes->of_row[i];
            matrix_buffer_append(&sample, matrix_rows(rows, i, 1));
        }
    minimise(point, sample.matrix, &sampled, ridge, ROUGH_GAIN);
    matrix_buffer_free(&sample);
    free(sampled.of_row);
    free(seen);
}

/* A long memory saves steps on a hard fit. It must stay small, and cheap beside the loss. */
static size_t pairs_to_keep(struct matrix point, size_t rows)
{
    const size_t affordable =
        size_min(rows / ROWS_A_PAIR, PAIR_VALUES / (point.rows * point.columns));
    return size_clamp(affordable, LEAST_PAIRS, MOST_PAIRS);
}

/* `point` has a row for each class: its weights, and then its bias. It starts at zero. */
static void minimise(struct matrix point, struct matrix rows, const struct classes *classes,
                     double ridge, double least_gain)
{
    const bool sampled =
        ridge > 0 && rows.rows / SAMPLE_STEP > LEAST_ROWS_AN_UNKNOWN * point.rows * point.columns;
    if (sampled)
        start_from_sample(point, rows, classes, ridge);
    struct descent descent = {
        .loss = loss_open(rows, classes, ridge),
        .here = {.point = matrix_clone(point, ELEMENT_F64), .gradient = zeros_like(point)},
        .there = {.point = zeros_like(point), .gradient = zeros_like(point)},
        .direction = zeros_like(point),
        .kept = pairs_to_keep(point, rows.rows),
    };
    descent.curvature = curvature_open(&descent.loss);
    shift_biases(descent.here.point, descent.loss.centre, 1);
    evaluate(&descent, &descent.here);
    /* A sample that was too easy gives a worse start than none. */
    if (sampled && !(descent.here.value < (double)rows.rows * log((double)classes->count))) {
        matrix_fill(descent.here.point, 0);
        evaluate(&descent, &descent.here);
    }
    descend(&descent, least_gain);
    matrix_copy(point, descent.here.point);
    shift_biases(point, descent.loss.centre, -1);
    descent_free(&descent);
}

static struct probe fit_directly(struct matrix rows, const struct classes *classes, double ridge)
{
    const struct matrix point = matrix_zeros(classes->count, rows.columns + 1);
    minimise(point, rows, classes, ridge, LEAST_GAIN);
    const struct probe probe = {
        matrix_clone(matrix_columns(point, 0, rows.columns), ELEMENT_F64),
        matrix_clone(matrix_columns(point, rows.columns, 1), ELEMENT_F64).data};
    matrix_free(point);
    return probe;
}

/* The best weights lie in the span of the centred rows, so a basis of it can stand in for them. */
static struct probe fit_in_span(struct matrix rows, const struct classes *classes, double ridge)
{
    const struct matrix basis = matrix_new(rows.rows, rows.columns, ELEMENT_F64);
    const struct matrix coordinates = matrix_new(rows.rows, rows.rows, ELEMENT_F64);
    double *centre = means_of(rows);
    matrix_subtract(basis, rows, centre);
    basis_orthonormalise(basis, coordinates);
    const struct probe small = fit_directly(coordinates, classes, ridge);
    const struct probe probe = {matrix_new(classes->count, rows.columns, ELEMENT_F64), small.bias};
    multiply(probe.weights, small.weights, AS_IS, basis, AS_IS);
    for (size_t k = 0; k < classes->count; k++)
        probe.bias[k] -= vector_dot(matrix_reals(probe.weights, k), centre, rows.columns);
    matrix_free(small.weights);
    matrix_free(coordinates);
    matrix_free(basis);
    free(centre);
    return probe;
}

struct probe probe_fit(struct matrix rows, const struct classes *classes, double ridge)
{
    return (rows.columns > rows.rows ? fit_in_span : fit_directly)(rows, classes, ridge);
}

void probe_free(struct probe probe)
{
    matrix_free(probe.weights);
    free(probe.bias);
}
