#include "io/text/batch.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "io/text/row.h"
#include "io/text/wide.h"

#include <string.h>

enum { TASK_BYTES = 32 * 1024 };

struct job {
    const struct batch *batch;
    const struct layout *layout;
    const struct lines *lines;
    size_t task_lines;
};

static enum row_verdict parse_line(const struct job *job, size_t index, struct row *row)
{
    const struct batch *batch = job->batch;
    const struct line line = batch->lines.items[index];
    const size_t label_count = job->layout->description.label_count;
    *row = (struct row){
        .values = matrix_row(batch->values.matrix, index),
        .labels = batch->labels + index * label_count,
        .label_text = batch->label_text + (label_count ? line.offset : 0),
    };
    return (batch->values.matrix.type == ELEMENT_U8 ? row_read_bytes : row_read_reals)(
        job->layout, lines_text(job->lines, line), row);
}

static void parse_task(void *context, size_t index)
{
    const struct job *job = context;
    const size_t end = size_min((index + 1) * job->task_lines, job->batch->lines.count);
    bool bytes_failed = false;
    for (size_t i = index * job->task_lines; i < end; i++) {
        struct row row;
        const enum row_verdict verdict = bytes_failed ? ROW_NOT_BYTES : parse_line(job, i, &row);
        bytes_failed = verdict == ROW_NOT_BYTES;
        job->batch->verdicts[i] = (uint8_t)verdict;
    }
}

/* False if a row does not fit the type. */
static bool parse_all(struct batch *batch, struct job *job, enum element type)
{
    const size_t count = batch->lines.count;
    matrix_buffer_shape(&batch->values, count, job->layout->description.columns, type);
    parallel_for(size_pieces(count, job->task_lines), parse_task, job);
    return !memchr(batch->verdicts, ROW_NOT_BYTES, count);
}

static void make_room(struct batch *batch, size_t label_count, size_t bytes)
{
    const size_t count = batch->lines.count;
    batch->labels = reserve(batch->labels, &batch->label_capacity,
                            size_multiply(count, label_count), sizeof *batch->labels);
    batch->label_text =
        reserve(batch->label_text, &batch->text_capacity, label_count ? bytes + 1 : 1, 1);
    batch->verdicts = reserve(batch->verdicts, &batch->verdict_capacity, count, 1);
    batch->places = reserve(batch->places, &batch->place_capacity, count, sizeof *batch->places);
}

/* Small whole numbers are read fastest as bytes, which they stay only if they are samples. */
static struct matrix parse_values(struct batch *batch, struct job *job)
{
    const unsigned maxval = job->layout->description.pixels.maxval;
    if (!job->layout->numbers_last || !parse_all(batch, job, ELEMENT_U8))
        parse_all(batch, job, ELEMENT_F64);
    const bool samples = maxval && maxval <= UINT8_MAX;
    return samples ? batch->values.matrix
                   : matrix_packed(batch->values.matrix, ELEMENT_F64, &batch->widened);
}

static bool is_total(struct batch *batch, const struct job *job, struct matrix values, size_t index)
{
    const size_t label_count = job->layout->description.label_count;
    if (!job->layout->header.size || !label_count ||
        !totals_match(&batch->totals, matrix_rows(values, index, 1),
                      batch->labels[index * label_count]))
        return false;
    report_note("%s: line %zu is the total of the rows above it, and is left out",
                job->lines->source->name, batch->lines.items[index].number);
    return true;
}

struct rows batch_parse(struct batch *batch, const struct layout *layout, const struct lines *lines,
                        enum missing_choice missing)
{
    const size_t count = batch->lines.count;
    const size_t label_count = layout->description.label_count;
    const struct line last = batch->lines.items[count - 1];
    const size_t bytes = last.offset + last.length;
    /* In a single task, each wide row has the threads to itself. */
    const bool wide = bytes / count >= WIDE_LEAST_BYTES && count < 4 * parallel_threads();
    struct job job = {batch, layout, lines,
                      wide ? count : size_pieces(count, bytes / TASK_BYTES + 1)};
    make_room(batch, label_count, bytes);
    const struct matrix values = parse_values(batch, &job);

    size_t kept = 0;
    batch->seen = 0;
    for (size_t i = 0; i < count; i++) {
        const bool good = batch->verdicts[i] == ROW_GOOD;
        if (!good && (batch->verdicts[i] != ROW_INCOMPLETE || missing != MISSING_DROP)) {
            struct row row;
            const enum row_verdict verdict = parse_line(&job, i, &row);
            row_fail(layout, lines, batch->lines.items[i], verdict, &row);
        }
        if (!good || is_total(batch, &job, values, i)) {
            batch->seen += !good;
            continue;
        }
        if (kept < i) {
            matrix_copy(matrix_rows(values, kept, 1), matrix_rows(values, i, 1));
            memcpy(batch->labels + kept * label_count, batch->labels + i * label_count,
                   label_count * sizeof *batch->labels);
        }
        batch->places[kept++] = batch->seen++;
    }
    return (struct rows){.values = matrix_rows(values, 0, kept), .labels = batch->labels};
}

void batch_free(struct batch *batch)
{
    free(batch->lines.items);
    matrix_buffer_free(&batch->values);
    matrix_buffer_free(&batch->widened);
    totals_free(&batch->totals);
    free(batch->labels);
    free(batch->label_text);
    free(batch->verdicts);
    free(batch->places);
}
