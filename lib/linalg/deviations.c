#include "linalg/deviations.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <string.h>

/* A task turns a piece of this size into doubles, and multiplies it while it is in cache. */
enum { PIECE_VALUES = 1 << 15, PIECE_LENGTH = 256, LEAST_BAND = 32 };

static const double *from_entry(const double *vector, size_t first)
{
    return vector ? vector + first : NULL;
}

struct centring centring_from(struct centring all, size_t first)
{
    return (struct centring){from_entry(all.centre, first), from_entry(all.remainder, first),
                             from_entry(all.scale, first)};
}

static struct deviations block_of(struct deviations all, enum vectors of, size_t first, size_t most)
{
    return (struct deviations){vectors_block(all.values, of, first, most),
                               centring_from(all.centring, of == OF_COLUMNS ? first : 0)};
}

static void convert(struct matrix to, struct deviations from)
{
    const struct centring centring = from.centring;
    matrix_subtract(to, from.values, centring.centre);
    if (centring.remainder)
        matrix_subtract(to, to, centring.remainder);
    for (size_t i = 0; centring.scale && i < to.rows; i++)
        for (size_t j = 0; j < to.columns; j++)
            matrix_reals(to, i)[j] /= centring.scale[j];
}

struct job {
    struct matrix to;
    struct deviations data;
    size_t band; /* the vectors of `data` in a task */

    /* Of a product: each vector of `data` gives a vector of `to`, by meeting each of `weights`. */
    enum vectors data_of, to_of, weights_of;
    struct matrix weights;
    const double *bias;
};

static void copy_band(void *context, size_t index)
{
    const struct job *job = context;
    convert(matrix_block(job->to, index * job->band, job->band),
            block_of(job->data, OF_ROWS, index * job->band, job->band));
}

void deviations_copy(struct matrix to, struct deviations from)
{
    struct job job = {.to = to, .data = from, .band = size_pieces(PIECE_VALUES, to.columns)};
    parallel_for(size_pieces(to.rows, job.band), copy_band, &job);
}

static enum orientation as_rows(enum vectors of)
{
    return of == OF_ROWS ? AS_IS : TRANSPOSED;
}

static void fill_rows(struct matrix to, const double *row)
{
    for (size_t i = 0; i < to.rows; i++)
        if (row)
            memcpy(matrix_reals(to, i), row, to.columns * sizeof *row);
        else
            memset(matrix_reals(to, i), 0, to.columns * sizeof *row);
}

static void multiply_band(void *context, size_t index)
{
    const struct job *job = context;
    const size_t first = index * job->band;
    const struct matrix to = vectors_block(job->to, job->to_of, first, job->band);
    const struct deviations band = block_of(job->data, job->data_of, first, job->band);
    const enum vectors along = vectors_other(job->data_of);
    const enum vectors weights_along = vectors_other(job->weights_of);
    const size_t length = vectors_length(band.values, job->data_of);
    const size_t step = size_pieces(length, size_pieces(length, PIECE_LENGTH));
    if (job->to_of == OF_ROWS)
        fill_rows(to, job->bias);
    double values[PIECE_VALUES];
    for (size_t start = 0; start < length; start += step) {
        const struct deviations part = block_of(band, along, start, step);
        const struct matrix weights = vectors_block(job->weights, weights_along, start, step);
        const struct matrix piece =
            matrix_view(values, part.values.rows, part.values.columns, ELEMENT_F64);
        convert(piece, part);
        if (job->to_of == OF_ROWS)
            multiply_add(to, 1, piece, as_rows(job->data_of), weights, as_rows(weights_along));
        else
            multiply_add(to, 1, weights, as_rows(job->weights_of), piece, as_rows(along));
    }
}

static void run(struct job job)
{
    const size_t count = vectors_count(job.data.values, job.data_of);
    const size_t length = vectors_length(job.data.values, job.data_of);
    if (count == 0)
        return;
    /* One band shares its products among the threads; several come out even among them. */
    const size_t bands = size_pieces(count, PIECE_VALUES / size_clamp(length, 1, PIECE_LENGTH));
    const size_t workers = parallel_workers(bands > 1 ? count / LEAST_BAND : 1);
    job.band = size_pieces(count, size_round_up(bands, workers));
    parallel_for(size_pieces(count, job.band), multiply_band, &job);
}

void deviations_times(struct matrix to, struct deviations left, struct matrix weights,
                      enum orientation weights_as, const double *bias)
{
    run((struct job){to, left, .data_of = OF_ROWS, .to_of = OF_ROWS,
                     .weights_of = weights_as == AS_IS ? OF_COLUMNS : OF_ROWS, .weights = weights,
                     .bias = bias});
}

void deviations_mix(struct matrix to, struct matrix weights, struct deviations right,
                    enum orientation right_as)
{
    run((struct job){to, right, .data_of = right_as == AS_IS ? OF_COLUMNS : OF_ROWS,
                     .to_of = OF_COLUMNS, .weights_of = OF_ROWS, .weights = weights});
}
