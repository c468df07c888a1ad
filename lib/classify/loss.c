#include "classify/loss.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "classify/softmax.h"
#include "linalg/means.h"
#include "linalg/multiply.h"

/* Each task sums a fixed share of the rows, in pieces that stay in cache. */
enum { PIECE_VALUES = 1 << 14, LEAST_PIECE_ROWS = 64, MOST_TASKS = 16, PARTIAL_VALUES = 1 << 22 };

struct partial {
    double value;
    size_t misfits;
    struct matrix gradient;
};

struct job {
    const struct loss *loss;
    struct matrix point;
    size_t piece_rows, task_rows;
    struct partial partials[MOST_TASKS];
};

struct loss loss_open(struct matrix rows, const struct classes *classes, double ridge)
{
    return (struct loss){rows, classes, ridge, means_of(rows),
                         .chances = allocate(rows.rows, classes->count * sizeof(float))};
}

void loss_features(const struct loss *loss, struct matrix features, size_t first)
{
    const size_t width = loss->rows.columns;
    matrix_subtract(features, matrix_rows(loss->rows, first, features.rows), loss->centre);
    for (size_t i = 0; i < features.rows; i++)
        matrix_reals(features, i)[width] = 1;
}

/* Turns a row's scores into the loss's derivatives by them: its probabilities, less 1 for its own.
 */
static void add_row(const struct loss *loss, size_t row, double *scores, struct partial *partial)
{
    const size_t own = loss->classes->of_row[row];
    double others = 0;
    partial->value += softmax(scores, loss->classes->count, own);
    for (size_t k = 0; k < loss->classes->count; k++) {
        loss->chances[k * loss->rows.rows + row] = (float)scores[k];
        others += k == own ? 0 : scores[k];
    }
    if (scores[own] > others)
        loss->chances[own * loss->rows.rows + row] = -(float)others;
    else
        partial->misfits++;
    scores[own] = -others;
}

static void sum_share(void *context, size_t index)
{
    struct job *job = context;
    const struct matrix point = job->point;
    const size_t end = size_min((index + 1) * job->task_rows, job->loss->rows.rows);
    struct partial partial = {.gradient = matrix_zeros(point.rows, point.columns)};
    struct matrix features = matrix_new(job->piece_rows, point.columns, ELEMENT_F64);
    struct matrix scores = matrix_new(job->piece_rows, point.rows, ELEMENT_F64);
    for (size_t first = index * job->task_rows; first < end; first += job->piece_rows) {
        features.rows = scores.rows = size_min(job->piece_rows, end - first);
        loss_features(job->loss, features, first);
        multiply(scores, features, AS_IS, point, TRANSPOSED);
        for (size_t i = 0; i < scores.rows; i++)
            add_row(job->loss, first + i, matrix_reals(scores, i), &partial);
        multiply_add(partial.gradient, 1, scores, TRANSPOSED, features, AS_IS);
    }
    job->partials[index] = partial;
    matrix_free(scores);
    matrix_free(features);
}

double loss_evaluate(struct loss *loss, struct matrix point, struct matrix gradient)
{
    const size_t size = point.rows * point.columns;
    const size_t width = loss->rows.columns;
    struct job job = {loss, point,
                      .piece_rows =
                          size_max(PIECE_VALUES / (point.columns + point.rows), LEAST_PIECE_ROWS)};
    job.task_rows =
        size_max(size_pieces(loss->rows.rows, size_clamp(PARTIAL_VALUES / size, 2, MOST_TASKS)),
                 job.piece_rows);
    const size_t tasks = size_pieces(loss->rows.rows, job.task_rows);
    parallel_for(tasks, sum_share, &job);

    double value = 0;
    loss->misfits = 0;
    matrix_fill(gradient, 0);
    for (size_t i = 0; i < tasks; i++) {
        value += job.partials[i].value;
        loss->misfits += job.partials[i].misfits;
        vector_add(gradient.data, 1, job.partials[i].gradient.data, size);
        matrix_free(job.partials[i].gradient);
    }
    for (size_t k = 0; k < point.rows && loss->ridge > 0; k++) {
        const double *weights = matrix_reals(point, k);
        value += loss->ridge / 2 * vector_dot(weights, weights, width);
        vector_add(matrix_reals(gradient, k), loss->ridge, weights, width);
    }
    return value;
}

void loss_close(struct loss *loss)
{
    free(loss->centre);
    free(loss->chances);
}
