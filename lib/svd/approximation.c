#include "svd/approximation.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/multiply.h"

#include <math.h>

enum { FIRST_GUESS = 24, GUESS_GROWTH = 4, SIDE_OVER_GUESS = 9, BAND_ROWS = 32 };

/* The least sigma_k / sigma_1 for which the Gram matrix gives 1e-9, of a product and of vectors. */
static const double LEAST_RATIO = 1e-4;
static const double LEAST_RATIO_OF_FACTORS = 3e-3;

static size_t shorter_side(const struct sheet *sheet)
{
    return size_min(sheet->rows.values.rows, sheet->rows.values.columns / sheet_depth(sheet));
}

static void decompose(struct approximation *approximation, size_t count, struct rank_goal goal)
{
    struct matrix_buffer scratch = {0};
    for (size_t c = 0; c < approximation->planes; c++) {
        struct svd *factors = &approximation->factors[c];
        if (factors->count >= count)
            continue;
        svd_free(*factors);
        *factors = svd_leading(sheet_plane(approximation->sheet, c, &scratch), count,
                               goal.of_factors ? LEAST_RATIO_OF_FACTORS : LEAST_RATIO);
    }
    matrix_buffer_free(&scratch);
}

/* Squares are of values over this, so that they cannot overflow. */
static double unit_of(const struct approximation *approximation)
{
    const double largest = matrix_largest(approximation->sheet->rows.values);
    return largest > 0 ? largest : 1;
}

static double plane_squares(const struct sheet *sheet, size_t plane, double unit)
{
    const struct matrix image = sheet->rows.values;
    long double total = 0;
    for (size_t i = 0; i < image.rows; i++) {
        double sum = 0;
        for (size_t j = plane; j < image.columns; j += sheet_depth(sheet))
            sum += (matrix_get(image, i, j) / unit) * (matrix_get(image, i, j) / unit);
        total += sum;
    }
    return (double)total;
}

/* Eckart and Young: the squared error is the tail of the squared singular values. */
static double squared_error(const struct approximation *approximation, size_t rank,
                            const double *totals, double unit)
{
    double error = 0;
    for (size_t c = 0; c < approximation->planes; c++) {
        const struct svd *svd = &approximation->factors[c];
        const bool whole = svd->count == shorter_side(approximation->sheet);
        const size_t end =
            whole ? svd_rank(svd, svd_usual_tolerance(svd->left.columns, svd->right.columns))
                  : rank;
        double sum = 0;
        for (size_t i = end; i > (whole ? rank : 0); i--)
            sum += (svd->values[i - 1] / unit) * (svd->values[i - 1] / unit);
        /* A difference cannot show an error that is below its own rounding. */
        error += whole ? sum : fmax(totals[c] - sum, 1e-13 * totals[c]);
    }
    return error;
}

static double rounded_squared_error(const struct approximation *approximation, size_t rank,
                                    double unit)
{
    const struct matrix image = approximation->sheet->rows.values;
    const double maxval = approximation->sheet->description.pixels.maxval;
    struct matrix_buffer block = {0};
    double error = 0;
    for (size_t first = 0; first < image.rows; first += block.matrix.rows) {
        const struct matrix rows = approximation_rows(approximation, rank, first, &block);
        for (size_t i = 0; i < rows.rows; i++)
            for (size_t j = 0; j < rows.columns; j++) {
                const double level = rint(matrix_reals(rows, i)[j]);
                const double miss = (level < 0        ? 0
                                     : level > maxval ? maxval
                                                      : level) -
                                    matrix_get(image, first + i, j);
                error += miss * miss;
            }
    }
    matrix_buffer_free(&block);
    return error / unit / unit;
}

static void choose_rank(struct approximation *approximation, struct rank_goal goal)
{
    const struct sheet *sheet = approximation->sheet;
    const size_t side = shorter_side(sheet);
    const double unit = unit_of(approximation);
    double *totals = allocate(approximation->planes, sizeof *totals);
    double total = 0;
    for (size_t c = 0; c < approximation->planes; c++)
        total += totals[c] = plane_squares(sheet, c, unit);
    const size_t samples = sheet->rows.values.rows * sheet->rows.values.columns /
                           sheet_depth(sheet) * approximation->planes;
    const double allowed =
        goal.energy > 0 ? (1 - goal.energy) * total * (1 + 1e-12)
                        : pow(goal.peak / unit, 2) * pow(10, -goal.psnr / 10) * (double)samples;

    size_t known = 0;
    for (size_t rank = 1; !approximation->rank; rank++) {
        if (rank > known) {
            known = known ? known * GUESS_GROWTH : FIRST_GUESS;
            /* Past the range of the iteration, more vectors cost little more. */
            known = known * SIDE_OVER_GUESS > side ? size_max(known, side / 2) : known;
            known = size_min(known, side);
            decompose(approximation, known, goal);
        }
        if (rank == side || (squared_error(approximation, rank, totals, unit) <= allowed &&
                             (goal.energy > 0 || !goal.rounded ||
                              rounded_squared_error(approximation, rank, unit) <= allowed)))
            approximation->rank = rank;
    }
    report_detail(
        "rank %zu, with relative error %g", approximation->rank,
        total > 0 ? sqrt(squared_error(approximation, approximation->rank, totals, unit) / total)
                  : 0);
    free(totals);
}

struct approximation approximation_of(const struct sheet *sheet, struct rank_goal goal)
{
    struct approximation approximation = {.sheet = sheet, .planes = sheet_planes(sheet)};
    approximation.factors = allocate_zeroed(approximation.planes, sizeof(struct svd));
    approximation.rank = size_min(goal.rank, shorter_side(sheet));
    if (goal.rank)
        decompose(&approximation, approximation.rank, goal);
    else
        choose_rank(&approximation, goal);
    return approximation;
}

struct job {
    const struct approximation *approximation;
    size_t rank, first;
    struct matrix result;
};

static void rebuild_band(void *context, size_t index)
{
    const struct job *job = context;
    const struct sheet *sheet = job->approximation->sheet;
    const size_t top = job->first + index * BAND_ROWS;
    const struct matrix band = matrix_block(job->result, index * BAND_ROWS, BAND_ROWS);
    const struct matrix weights = matrix_new(job->rank, band.rows, ELEMENT_F64);
    const struct matrix plane =
        matrix_new(band.rows, band.columns / sheet_depth(sheet), ELEMENT_F64);
    if (job->approximation->planes < sheet_depth(sheet))
        matrix_copy(band, matrix_rows(sheet->rows.values, top, band.rows));
    for (size_t c = 0; c < job->approximation->planes; c++) {
        const struct svd *svd = &job->approximation->factors[c];
        for (size_t k = 0; k < job->rank; k++)
            for (size_t i = 0; i < band.rows; i++)
                matrix_reals(weights, k)[i] = svd->values[k] * matrix_reals(svd->left, k)[top + i];
        multiply(plane, weights, TRANSPOSED, matrix_rows(svd->right, 0, job->rank), AS_IS);
        matrix_put_plane(band, plane, c);
    }
    matrix_free(weights);
    matrix_free(plane);
}

struct matrix approximation_rows(const struct approximation *approximation, size_t rank,
                                 size_t first, struct matrix_buffer *result)
{
    const struct matrix image = approximation->sheet->rows.values;
    const size_t most =
        size_max(matrix_block_rows(image.columns, ELEMENT_F64), BAND_ROWS * parallel_threads());
    struct job job = {approximation, size_min(rank, shorter_side(approximation->sheet)), first,
                      matrix_buffer_shape(result, size_min(most, image.rows - first), image.columns,
                                          ELEMENT_F64)};
    parallel_for(size_pieces(job.result.rows, BAND_ROWS), rebuild_band, &job);
    return job.result;
}

void approximation_free(struct approximation *approximation)
{
    for (size_t c = 0; c < approximation->planes; c++)
        svd_free(approximation->factors[c]);
    free(approximation->factors);
}
