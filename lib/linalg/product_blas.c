/* Products on OpenBLAS: in doubles, and for 8-bit vectors exactly, in floats. */
#include "linalg/product_job.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "kernel/convert.h"
#include "linalg/multiply.h"
#include "linalg/runtime.h"

#include <math.h>

/* With 128 taken off each sample, a sum of 1024 products is within 2^24, and a float holds it. */
enum { SLAB_SAMPLES = 1024, CENTRE = 128, AMPLE_BAND = 768, LEAST_BAND = 32 };

struct band {
    size_t top, bottom;
};

static size_t band_count(const struct product_job *job)
{
    const size_t workers = parallel_workers(job->sums.rows / LEAST_BAND);
    return workers * size_pieces(job->sums.rows, workers * AMPLE_BAND);
}

/* Bands of equal area. */
static struct band band_at(const struct product_job *job, size_t index, size_t count)
{
    const double power = job->lower ? 0.5 : 1;
    const double rows = (double)job->sums.rows;
    return (struct band){(size_t)round(rows * pow((double)index / (double)count, power)),
                         (size_t)round(rows * pow((double)(index + 1) / (double)count, power))};
}

static enum CBLAS_TRANSPOSE left_flag(enum vectors of)
{
    return of == OF_ROWS ? CblasNoTrans : CblasTrans;
}

struct double_slab {
    struct product_job job;
    size_t bands;
};

static void multiply_doubles(struct matrix sums, struct matrix left, struct matrix right,
                             enum vectors of)
{
    multiply_add(sums, 1, left, of == OF_ROWS ? AS_IS : TRANSPOSED, right,
                 of == OF_ROWS ? TRANSPOSED : AS_IS);
}

static void add_lower_band(void *context, size_t index)
{
    const struct double_slab *slab = context;
    const struct product_job *job = &slab->job;
    const struct band band = band_at(job, index, slab->bands);
    const struct matrix sums = matrix_rows(job->sums, band.top, band.bottom - band.top);
    const struct matrix left = vectors_block(job->left, job->of, band.top, sums.rows);
    multiply_doubles(matrix_columns(sums, 0, band.top), left,
                     vectors_block(job->left, job->of, 0, band.top), job->of);
    cblas_dsyrk(CblasRowMajor, CblasLower, left_flag(job->of), blas_int(sums.rows),
                blas_int(vectors_length(left, job->of)), 1, left.data, blas_stride(left), 1,
                matrix_reals(sums, 0) + band.top, blas_stride(sums));
}

static struct matrix as_doubles(struct matrix m, struct matrix_buffer *scratch)
{
    return m.type == ELEMENT_F64 ? m : matrix_packed(m, ELEMENT_F64, scratch);
}

void product_by_doubles(struct product_job job)
{
    struct matrix_buffer left = {0};
    struct matrix_buffer right = {0};
    const size_t length = vectors_length(job.left, job.of);
    const bool converts = job.left.type != ELEMENT_F64 || job.right.type != ELEMENT_F64;
    const size_t step = converts ? SLAB_SAMPLES / 2 : length;
    for (size_t first = 0; first < length; first += step) {
        struct double_slab slab = {product_slab(job, first, step), band_count(&job)};
        slab.job.left = as_doubles(slab.job.left, &left);
        if (job.lower)
            parallel_for(slab.bands, add_lower_band, &slab);
        else
            multiply_doubles(job.sums, slab.job.left, as_doubles(slab.job.right, &right), job.of);
    }
    matrix_buffer_free(&left);
    matrix_buffer_free(&right);
}

/* Samples less CENTRE, in the layout of the bytes, and the total of each vector. */
struct floats {
    float *samples, *totals;
    int stride;
};

struct float_slab {
    struct product_job job;
    size_t bands;
    struct floats left, right;
};

static struct floats floats_of(struct matrix bytes, enum vectors of)
{
    const struct floats floats = {allocate(bytes.rows * bytes.columns, sizeof(float)),
                                  allocate_zeroed(vectors_count(bytes, of), sizeof(float)),
                                  blas_int(bytes.columns)};
    float ones[SLAB_SAMPLES];
    for (size_t i = 0; i < SLAB_SAMPLES; i++)
        ones[i] = 1;
    for (size_t i = 0; i < bytes.rows; i++)
        convert_u8_to_centred_f32(floats.samples + i * bytes.columns, matrix_row(bytes, i),
                                  bytes.columns);
    cblas_sgemv(CblasRowMajor, left_flag(of), blas_int(bytes.rows), floats.stride, 1,
                floats.samples, floats.stride, ones, 1, 0, floats.totals, 1);
    return floats;
}

static void floats_free(struct floats floats)
{
    free(floats.samples);
    free(floats.totals);
}

/* a . b = (a - c) . (b - c) + c sum(a - c) + c sum(b - c) + c c length */
static void add_float_band(void *context, size_t index)
{
    const struct float_slab *slab = context;
    const struct product_job *job = &slab->job;
    const struct band band = band_at(job, index, slab->bands);
    const size_t width = job->lower ? band.bottom : job->sums.columns;
    const int rows = blas_int(band.bottom - band.top);
    const int length = blas_int(vectors_length(job->left, job->of));
    const float *left =
        slab->left.samples + band.top * (job->of == OF_ROWS ? (size_t)slab->left.stride : 1);
    if (rows == 0)
        return;
    float *products = allocate_zeroed((size_t)rows * width, sizeof(float));
    cblas_sgemm(CblasRowMajor, left_flag(job->of), left_flag(vectors_other(job->of)), rows,
                blas_int(job->lower ? band.top : width), length, 1, left, slab->left.stride,
                slab->right.samples, slab->right.stride, 1, products, blas_int(width));
    if (job->lower)
        cblas_ssyrk(CblasRowMajor, CblasLower, left_flag(job->of), rows, length, 1, left,
                    slab->left.stride, 1, products + band.top, blas_int(width));
    for (size_t i = band.top; i < band.bottom; i++) {
        const double own = (double)slab->left.totals[i] + CENTRE * length;
        const float *row = products + (i - band.top) * width;
        for (size_t j = 0, end = job->lower ? i + 1 : width; j < end; j++)
            matrix_reals(job->sums, i)[j] += row[j] + CENTRE * (own + slab->right.totals[j]);
    }
    free(products);
}

void product_by_floats(struct product_job job)
{
    if (job.sums.rows == 0 || job.sums.columns == 0)
        return;
    for (size_t first = 0; first < vectors_length(job.left, job.of); first += SLAB_SAMPLES) {
        struct float_slab slab = {.job = product_slab(job, first, SLAB_SAMPLES),
                                  .bands = band_count(&job)};
        slab.left = floats_of(slab.job.left, job.of);
        slab.right = job.lower ? slab.left : floats_of(slab.job.right, job.of);
        parallel_for(slab.bands, add_float_band, &slab);
        floats_free(slab.left);
        if (!job.lower)
            floats_free(slab.right);
    }
}
