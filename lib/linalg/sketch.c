#include "linalg/sketch.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/random.h"
#include "kernel/sieve.h"
#include "linalg/affine.h"
#include "linalg/basis.h"
#include "linalg/means.h"
#include "matrix/pair.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_SAMPLED = 2048, MOST_SAMPLED_VALUES = 1 << 21, POWER_STEPS = 2 };
enum { PIECE_ROWS = 128, PROBED = 64 };

/* The sample is scaled to about 1. Products of sketches below this length fit a float. */
static const double MOST_SQUARED_LENGTH = 1e30;

static size_t direction_count(struct matrix rows)
{
    return size_min(rows.columns, SKETCH_LONGEST - 2);
}

static size_t sample_size(struct matrix rows)
{
    const size_t affordable = size_min(rows.rows / 8, MOST_SAMPLED_VALUES / rows.columns);
    return size_clamp(affordable, SKETCH_LONGEST, MOST_SAMPLED);
}

double sketcher_cost(struct matrix rows, size_t count)
{
    const size_t vectors = count + 2 * (size_t)POWER_STEPS * (sample_size(rows) + SKETCH_LONGEST);
    return (double)vectors * (double)rows.columns * (double)(direction_count(rows) + 8) / 16 +
           400 * (double)count;
}

/* Any orthonormal directions give a true bound, so a few steps of subspace iteration will do. */
struct sketcher sketcher_for(struct matrix rows)
{
    const size_t count = direction_count(rows);
    const struct matrix sample = matrix_new(sample_size(rows), rows.columns, ELEMENT_F64);
    const struct matrix scores = matrix_new(sample.rows, count, ELEMENT_F64);
    struct sketcher sketcher = {.length = size_round_up(count + 2, SIEVE_LANES),
                                .centre = allocate(rows.columns, sizeof(double))};
    for (size_t i = 0; i < sample.rows; i++)
        matrix_copy(matrix_rows(sample, i, 1), matrix_rows(rows, i * rows.rows / sample.rows, 1));
    means_centre(sample, sketcher.centre);
    const double largest = matrix_largest(sample);
    const double factor = largest > 1e-150 ? ldexp(1, -ilogb(largest)) : 1;
    matrix_scale(sample, factor);
    sketcher.scale = factor * factor;

    sketcher.directions = matrix_new(count, rows.columns, ELEMENT_F64);
    for (size_t i = 0; i < count; i++)
        matrix_copy(matrix_rows(sketcher.directions, i, 1),
                    matrix_rows(sample, i * sample.rows / count, 1));
    for (size_t step = 0; step < POWER_STEPS; step++) {
        multiply(scores, sample, AS_IS, sketcher.directions, TRANSPOSED);
        multiply(sketcher.directions, scores, TRANSPOSED, sample, AS_IS);
        basis_orthonormalise(sketcher.directions, (struct matrix){0});
    }
    /* The first term is for sums of floats; the second for the root of what is left. */
    sketcher.slack = 4 * FLT_EPSILON * (double)(sketcher.length + 8) +
                     8 * sqrt(16 * DBL_EPSILON * (double)(rows.columns + 8));
    matrix_free(scores);
    matrix_free(sample);
    return sketcher;
}

void sketcher_free(struct sketcher sketcher)
{
    free(sketcher.centre);
    matrix_free(sketcher.directions);
}

struct drawing {
    const struct sketcher *sketcher;
    struct matrix rows;
    struct sketches sketches;
};

static void sketch_piece(void *context, size_t index)
{
    const struct drawing *job = context;
    const struct sketcher *sketcher = job->sketcher;
    const struct matrix rows = matrix_block(job->rows, index * PIECE_ROWS, PIECE_ROWS);
    const struct matrix centre = matrix_of_vector(sketcher->centre, rows.columns);
    const struct affine map = {.weights = sketcher->directions, .centre = sketcher->centre};
    const double factor = sqrt(sketcher->scale);
    struct matrix_buffer buffer = {0};
    const struct matrix along = affine_apply(&map, rows, &buffer);
    for (size_t i = 0; i < rows.rows; i++) {
        const size_t row = index * PIECE_ROWS + i;
        const double all = pair_sum(PAIR_SQUARED_GAP, rows, i, centre, 0);
        const double left = all - pair_sum(PAIR_PRODUCT, along, i, along, i);
        const bool fits = all * sketcher->scale < MOST_SQUARED_LENGTH;
        float *sketch = sketches_at(&job->sketches, row);
        job->sketches.squares[row] = fits ? (float)(all * sketcher->scale) : INFINITY;
        for (size_t j = 0; fits && j < along.columns; j++)
            sketch[j] = (float)(factor * matrix_reals(along, i)[j]);
        if (fits && left > 0)
            sketch[along.columns] = (float)(factor * sqrt(left));
    }
    matrix_buffer_free(&buffer);
}

struct keyed {
    float key;
    size_t row;
};

static bool precedes(struct keyed a, struct keyed b)
{
    return a.key < b.key || (a.key == b.key && a.row < b.row);
}

/* Hoare's selection: afterwards no item before `middle` follows any from there on. */
static void split(struct keyed *items, size_t count, size_t middle, struct random *random)
{
    for (size_t low = 0, high = count; high - low > 1;) {
        const struct keyed pivot = items[low + random_below(random, high - low)];
        size_t below = low;
        for (size_t i = low; i < high; i++) {
            const struct keyed item = items[i];
            items[i] = items[below];
            items[below] = item;
            below += precedes(item, pivot);
        }
        if (below == middle)
            return;
        *(below < middle ? &low : &high) = below;
    }
}

/* The axis along which a few of the sketches vary most. */
static size_t widest_axis(const struct sketches *sketches, const struct keyed *items, size_t count)
{
    double values[PROBED * SKETCH_LONGEST];
    double mean[SKETCH_LONGEST];
    double squares[SKETCH_LONGEST] = {0};
    const size_t length = sketches->length;
    for (size_t i = 0; i < PROBED; i++)
        for (size_t j = 0; j < length; j++)
            values[i * length + j] = sketches_at(sketches, items[i * count / PROBED].row)[j];
    means_centre(matrix_view(values, PROBED, length, ELEMENT_F64), mean);
    for (size_t i = 0; i < PROBED; i++)
        for (size_t j = 0; j < length; j++)
            squares[j] += values[i * length + j] * values[i * length + j];
    size_t widest = 0;
    for (size_t j = 1; j < length; j++)
        widest = squares[j] > squares[widest] ? j : widest;
    return widest;
}

static void arrange(const struct sketches *sketches, struct keyed *items, size_t count,
                    size_t group)
{
    if (count <= group)
        return;
    const size_t axis = widest_axis(sketches, items, count);
    const size_t middle = size_pieces(count, group) / 2 * group;
    for (size_t i = 0; i < count; i++)
        items[i].key = sketches_at(sketches, items[i].row)[axis];
    split(items, count, middle, &(struct random){count});
    arrange(sketches, items, middle, group);
    arrange(sketches, items + middle, count - middle, group);
}

static struct sketches sketches_new(size_t count, size_t length)
{
    return (struct sketches){count, length, allocate_zeroed(count, length * sizeof(float)),
                             allocate(count, sizeof(float)), allocate(count, sizeof(size_t))};
}

struct sketches sketches_of(const struct sketcher *sketcher, struct matrix rows, size_t group)
{
    struct drawing job = {sketcher, rows, sketches_new(rows.rows, sketcher->length)};
    parallel_for(size_pieces(rows.rows, PIECE_ROWS), sketch_piece, &job);

    struct keyed *items = allocate(rows.rows, sizeof *items);
    for (size_t i = 0; i < rows.rows; i++)
        items[i].row = i;
    arrange(&job.sketches, items, rows.rows, group);
    const struct sketches arranged = sketches_new(rows.rows, sketcher->length);
    for (size_t i = 0; i < rows.rows; i++) {
        arranged.rows[i] = items[i].row;
        arranged.squares[i] = job.sketches.squares[items[i].row];
        memcpy(sketches_at(&arranged, i), sketches_at(&job.sketches, items[i].row),
               arranged.length * sizeof(float));
    }
    free(items);
    sketches_free(job.sketches);
    return arranged;
}

void sketches_free(struct sketches sketches)
{
    free(sketches.values);
    free(sketches.squares);
    free(sketches.rows);
}
