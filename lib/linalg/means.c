#include "linalg/means.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "kernel/sums.h"

#include <math.h>
#include <string.h>

/* A task takes a strip of columns, and goes down it in pieces that stay in cache. */
enum { STRIP_COLUMNS = 512, PIECE_VALUES = 16384 };

struct job {
    const struct means *means;
    struct matrix rows;
};

struct byte_job {
    double *sums, *squares;
    struct matrix bytes;
};

static void sum_strip(void *context, size_t index)
{
    const struct byte_job *job = context;
    const size_t left = index * STRIP_COLUMNS;
    const struct matrix strip =
        matrix_columns(job->bytes, left, size_min(job->bytes.columns - left, STRIP_COLUMNS));
    for (size_t first = 0; first < strip.rows; first += SUMS_MOST_ROWS) {
        const struct matrix block = matrix_block(strip, first, SUMS_MOST_ROWS);
        uint32_t sums[STRIP_COLUMNS] = {0};
        uint32_t squares[STRIP_COLUMNS] = {0};
        sums_add_rows(sums, job->squares ? squares : NULL, block.data, block.rows, block.columns,
                      block.stride);
        for (size_t j = 0; j < block.columns; j++)
            job->sums[left + j] += sums[j];
        for (size_t j = 0; job->squares && j < block.columns; j++)
            job->squares[left + j] += squares[j];
    }
}

void means_sum_bytes(double *sums, double *squares, struct matrix bytes)
{
    parallel_for(size_pieces(bytes.columns, STRIP_COLUMNS), sum_strip,
                 &(struct byte_job){sums, squares, bytes});
}

void means_centre(struct matrix rows, double *mean)
{
    memset(mean, 0, rows.columns * sizeof *mean);
    for (size_t i = 0; i < rows.rows; i++) {
        const double *row = matrix_reals(rows, i);
        for (size_t j = 0; j < rows.columns; j++)
            mean[j] += row[j];
    }
    for (size_t j = 0; j < rows.columns; j++)
        mean[j] /= (double)rows.rows;
    matrix_subtract(rows, rows, mean);
}

/* Gives a piece's mean, less `origin`, and its squares about that mean. */
static void summarise(struct matrix piece, const double *origin, double *offset, double *squares)
{
    const double count = (double)piece.rows;
    memset(squares, 0, piece.columns * sizeof *squares);
    if (piece.type == ELEMENT_U8) {
        memset(offset, 0, piece.columns * sizeof *offset);
        means_sum_bytes(offset, squares, piece);
        /* Both terms are whole numbers below 2^53. */
        for (size_t j = 0; j < piece.columns; j++) {
            squares[j] = (count * squares[j] - offset[j] * offset[j]) / count;
            offset[j] = (offset[j] - count * origin[j]) / count;
        }
        return;
    }
    double values[PIECE_VALUES];
    const struct matrix deviations = matrix_view(values, piece.rows, piece.columns, ELEMENT_F64);
    matrix_subtract(deviations, piece, origin);
    means_centre(deviations, offset);
    for (size_t i = 0; i < piece.rows; i++)
        for (size_t j = 0; j < piece.columns; j++)
            squares[j] += values[i * piece.columns + j] * values[i * piece.columns + j];
}

/* Chan's update joins each piece to what came before. */
static void add_strip(void *context, size_t index)
{
    const struct job *job = context;
    const struct means *means = job->means;
    const size_t left = index * STRIP_COLUMNS;
    const struct matrix strip =
        matrix_columns(job->rows, left, size_min(means->columns - left, STRIP_COLUMNS));
    const size_t step = strip.type == ELEMENT_U8 ? SUMS_MOST_ROWS : PIECE_VALUES / strip.columns;
    for (size_t first = 0; first < strip.rows; first += step) {
        const struct matrix piece = matrix_block(strip, first, step);
        const double before = (double)(means->count + first);
        const double share = (double)piece.rows / (before + (double)piece.rows);
        double offset[STRIP_COLUMNS];
        double squares[STRIP_COLUMNS];
        summarise(piece, means->origin + left, offset, squares);
        for (size_t j = 0; j < strip.columns; j++) {
            const double shift = offset[j] - means->offset[left + j];
            means->offset[left + j] += share * shift;
            means->squares[left + j] += squares[j] + before * share * shift * shift;
        }
    }
}

void means_add(struct means *means, struct matrix rows)
{
    if (means->count == 0) {
        means->columns = rows.columns;
        means->origin = matrix_clone(matrix_rows(rows, 0, 1), ELEMENT_F64).data;
        means->offset = allocate_zeroed(rows.columns, sizeof(double));
        means->squares = allocate_zeroed(rows.columns, sizeof(double));
    }
    parallel_for(size_pieces(rows.columns, STRIP_COLUMNS), add_strip, &(struct job){means, rows});
    means->count += rows.rows;
}

double *means_mean(const struct means *means)
{
    double *mean = allocate(means->columns, sizeof *mean);
    for (size_t j = 0; j < means->columns; j++)
        mean[j] = means->origin[j] + means->offset[j];
    return mean;
}

double *means_of(struct matrix rows)
{
    struct means means = {0};
    means_add(&means, rows);
    double *mean = means_mean(&means);
    means_free(&means);
    return mean;
}

double *means_deviations(const struct means *means)
{
    double *deviations = allocate(means->columns, sizeof *deviations);
    for (size_t j = 0; j < means->columns; j++)
        deviations[j] = sqrt(means->squares[j] / (double)(means->count - 1));
    return deviations;
}

void means_free(struct means *means)
{
    free(means->origin);
    free(means->offset);
    free(means->squares);
    *means = (struct means){0};
}
