#include "statistics/columns.h"

#include "base/memory.h"
#include "base/resources.h"
#include "io/writer.h"
#include "linalg/means.h"
#include "linalg/product.h"
#include "linalg/scatter.h"
#include "matrix/store.h"

#include <math.h>

enum { MOST_HELD_BYTES = 128 * MEBIBYTE, LARGEST_PLAIN_EXPONENT = 300 };

/* Means of columns, each in a unit of 2^exponent in which its squares fit a double. */
struct summary {
    struct means means;
    double *largest;
    int *exponents; /* NULL while all are 0 */
    struct matrix_buffer scaled;
};

static void set_unit(struct summary *summary, size_t column, size_t columns, int exponent)
{
    const struct means *means = &summary->means;
    if (!summary->exponents)
        summary->exponents = allocate_zeroed(columns, sizeof *summary->exponents);
    const int change = summary->exponents[column] - exponent;
    summary->exponents[column] = exponent;
    if (means->count == 0)
        return;
    means->origin[column] = ldexp(means->origin[column], change);
    means->offset[column] = ldexp(means->offset[column], change);
    means->squares[column] = ldexp(means->squares[column], 2 * change);
}

/* A column's unit follows the largest magnitude that it has held. */
static void choose_units(struct summary *summary, struct matrix rows)
{
    if (!summary->largest)
        summary->largest = allocate_zeroed(rows.columns, sizeof *summary->largest);
    double *largest = summary->largest;
    for (size_t i = 0; i < rows.rows; i++)
        for (size_t j = 0; j < rows.columns; j++) {
            const double magnitude = fabs(matrix_get(rows, i, j));
            largest[j] = magnitude > largest[j] ? magnitude : largest[j];
        }
    for (size_t j = 0; j < rows.columns; j++) {
        const int exponent = largest[j] > 0 ? ilogb(largest[j]) : 0;
        const bool plain = abs(exponent) <= LARGEST_PLAIN_EXPONENT;
        if (!plain || summary->exponents)
            set_unit(summary, j, rows.columns, plain ? 0 : exponent);
    }
}

static struct matrix change_units(struct matrix rows, const int *exponents, int direction)
{
    for (size_t i = 0; exponents && i < rows.rows; i++)
        for (size_t j = 0; j < rows.columns; j++)
            matrix_reals(rows, i)[j] = ldexp(matrix_reals(rows, i)[j], direction * exponents[j]);
    return rows;
}

static void summary_add(struct summary *summary, struct matrix rows)
{
    /* Whole samples need no unit, but one block of them shows that their columns are not tiny. */
    if (rows.type == ELEMENT_F64 || summary->exponents || !summary->largest)
        choose_units(summary, rows);
    if (summary->exponents) {
        matrix_copy(matrix_buffer_shape(&summary->scaled, rows.rows, rows.columns, ELEMENT_F64),
                    rows);
        rows = change_units(summary->scaled.matrix, summary->exponents, -1);
    }
    means_add(&summary->means, rows);
}

static struct summary summary_of(struct reader *in)
{
    struct summary summary = {0};
    for (struct rows block; reader_next(in, &block);)
        summary_add(&summary, block.values);
    return summary;
}

/* Frees the summary, and gives a vector that was made from it the units of the rows. */
static struct matrix summary_finish(struct summary *summary, double *vector)
{
    const struct matrix row = change_units(
        matrix_view(vector, 1, summary->means.columns, ELEMENT_F64), summary->exponents, 1);
    means_free(&summary->means);
    matrix_buffer_free(&summary->scaled);
    free(summary->largest);
    free(summary->exponents);
    return row;
}

static void refuse_single(const struct reader *in, size_t count)
{
    if (count < 2)
        fail("%s: has only 1 row, and a variance needs at least 2", reader_name(in));
}

struct matrix columns_mean(struct reader *in)
{
    struct summary summary = summary_of(in);
    return summary_finish(&summary, means_mean(&summary.means));
}

struct matrix columns_deviation(struct reader *in)
{
    struct summary summary = summary_of(in);
    refuse_single(in, summary.means.count);
    return summary_finish(&summary, means_deviations(&summary.means));
}

struct matrix columns_covariance(struct reader *in)
{
    const size_t size = reader_description(in)->columns;
    if (size * size > resources_memory() / sizeof(double))
        fail("%s: the covariance of %zu columns needs %zu MiB, which is more memory than there is; "
             "pnmpca-fit and pnmstat --gram do without it",
             reader_name(in), size, size * size / (MEBIBYTE / sizeof(double)));
    struct scatter scatter = scatter_new(size, SCATTER_CENTRED);
    struct matrix_buffer bytes = {0};
    reader_set_block(in, scatter_block_rows(size, ELEMENT_F64));
    for (struct rows block; reader_next(in, &block);) {
        const bool exact = scatter.form == SCATTER_EXACT;
        scatter_add(&scatter, exact ? matrix_narrowed(block.values, &bytes) : block.values);
    }
    refuse_single(in, scatter.count);
    scatter_convert(&scatter, SCATTER_CENTRED);
    const struct matrix covariance = scatter.second;
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j <= i; j++)
            matrix_reals(covariance, i)[j] /= (double)(scatter.count - 1);
    product_mirror(covariance);
    scatter.second.data = NULL;
    scatter_free(&scatter);
    matrix_buffer_free(&bytes);
    return covariance;
}

/* The blocks of a stream, kept for a second pass. Their numbers are in `values`. */
struct replay {
    struct store values;
    struct rows *blocks;
    size_t count, capacity;
    struct arena labels;
};

static void replay_add(struct replay *replay, struct rows block, size_t label_count)
{
    store_append(&replay->values, block.values);
    block.labels =
        label_count ? arena_strings(&replay->labels, block.labels, block.values.rows * label_count)
                    : NULL;
    replay->blocks = reserve(replay->blocks, &replay->capacity, replay->count + 1, sizeof block);
    replay->blocks[replay->count++] = block;
}

void columns_write_centred(struct reader *in)
{
    struct description description =
        description_labelled(reader_description(in), reader_description(in));
    struct replay replay = {.values.budget = size_min(MOST_HELD_BYTES, resources_memory() / 4)};
    struct summary summary = {0};
    reader_set_block(in, matrix_block_rows(description.columns, ELEMENT_F64));
    for (struct rows block; reader_next(in, &block);) {
        summary_add(&summary, block.values);
        replay_add(&replay, block, description.label_count);
    }

    description.is_signed = true;
    struct writer *out = writer_open(&description);
    struct matrix_buffer scratch = {0};
    for (size_t i = 0, first = 0; i < replay.count; first += replay.blocks[i++].values.rows) {
        const struct matrix rows =
            store_rows(&replay.values, first, replay.blocks[i].values.rows, &scratch);
        const struct matrix centred =
            matrix_buffer_shape(&summary.scaled, rows.rows, rows.columns, ELEMENT_F64);
        /* The mean comes off in its two parts, so that a large one costs no digits. */
        matrix_copy(centred, rows);
        matrix_subtract(centred, change_units(centred, summary.exponents, -1),
                        summary.means.origin);
        matrix_subtract(centred, centred, summary.means.offset);
        writer_put(out, rows_with(replay.blocks[i], change_units(centred, summary.exponents, 1)));
    }
    writer_close(out);
    matrix_free(summary_finish(&summary, means_mean(&summary.means)));
    matrix_buffer_free(&scratch);
    store_free(&replay.values);
    arena_clear(&replay.labels);
    free(replay.blocks);
}
