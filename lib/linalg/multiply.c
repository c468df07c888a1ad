#include "linalg/multiply.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/product.h"
#include "linalg/runtime.h"

enum { LEAST_TASK_OPERATIONS = 1 << 19, AMPLE_BAND = 512, BAND_MULTIPLE = 8 };

struct job {
    struct matrix to, left, right;
    enum orientation left_as, right_as;
    double factor, kept;
    bool by_rows;
    size_t band;
};

static enum CBLAS_TRANSPOSE transpose_flag(enum orientation as)
{
    return as == TRANSPOSED ? CblasTrans : CblasNoTrans;
}

static void multiply_band(void *context, size_t index)
{
    struct job job = *(const struct job *)context;
    const size_t first = index * job.band;
    job.to = vectors_block(job.to, job.by_rows ? OF_ROWS : OF_COLUMNS, first, job.band);
    if (job.by_rows)
        job.left =
            vectors_block(job.left, job.left_as == AS_IS ? OF_ROWS : OF_COLUMNS, first, job.band);
    else
        job.right =
            vectors_block(job.right, job.right_as == AS_IS ? OF_COLUMNS : OF_ROWS, first, job.band);
    const size_t inner = job.left_as == AS_IS ? job.left.columns : job.left.rows;
    cblas_dgemm(CblasRowMajor, transpose_flag(job.left_as), transpose_flag(job.right_as),
                blas_int(job.to.rows), blas_int(job.to.columns), blas_int(inner), job.factor,
                job.left.data, blas_stride(job.left), job.right.data, blas_stride(job.right),
                job.kept, job.to.data, blas_stride(job.to));
}

/* Each band repacks the other factor, so there are few: one a thread, or more if they are wide. */
static void run(struct job job)
{
    if (job.to.rows == 0 || job.to.columns == 0)
        return;
    job.by_rows = job.to.rows >= job.to.columns;
    const size_t length = size_max(job.to.rows, job.to.columns);
    const size_t inner = job.left_as == AS_IS ? job.left.columns : job.left.rows;
    const size_t workers =
        parallel_workers(job.to.rows * job.to.columns * inner / LEAST_TASK_OPERATIONS);
    const size_t bands =
        workers > 1 ? workers * size_clamp(length / workers / AMPLE_BAND, 1, 4) : 1;
    job.band = size_round_up(size_pieces(length, bands), BAND_MULTIPLE);
    parallel_for(size_pieces(length, job.band), multiply_band, &job);
}

void multiply(struct matrix to, struct matrix left, enum orientation left_as, struct matrix right,
              enum orientation right_as)
{
    run((struct job){to, left, right, left_as, right_as, .factor = 1, .kept = 0});
}

void multiply_add(struct matrix to, double factor, struct matrix left, enum orientation left_as,
                  struct matrix right, enum orientation right_as)
{
    run((struct job){to, left, right, left_as, right_as, .factor = factor, .kept = 1});
}

double vector_dot(const double *a, const double *b, size_t length)
{
    return cblas_ddot(blas_int(length), a, 1, b, 1);
}

double vector_norm(const double *vector, size_t length)
{
    return cblas_dnrm2(blas_int(length), vector, 1);
}

void vector_add(double *to, double factor, const double *from, size_t length)
{
    cblas_daxpy(blas_int(length), factor, from, 1, to, 1);
}
