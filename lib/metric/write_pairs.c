#include "metric/write.h"

#include "base/memory.h"
#include "io/writer.h"

/* One input of a comparison pair by pair. */
struct stream {
    struct reader *reader;
    const struct metric_list *metrics;
    size_t label_count, rows_read;
    struct rows_buffer opening;
    struct rows unused; /* read, and not yet compared */
    bool single;
};

static bool stream_read(struct stream *stream)
{
    if (!reader_next(stream->reader, &stream->unused))
        return false;
    for (size_t i = 0; i < stream->metrics->count; i++)
        metric_check_rows(stream->metrics->items[i], stream->unused.values,
                          reader_name(stream->reader), stream->rows_read);
    stream->rows_read += stream->unused.values.rows;
    return true;
}

/* A first block of one row is kept aside, while a second read tells whether it is the only one. */
static void stream_open(struct stream *stream, struct reader *reader,
                        const struct metric_list *metrics)
{
    *stream =
        (struct stream){reader, metrics, .label_count = reader_description(reader)->label_count};
    if (stream_read(stream) && stream->rows_read == 1) {
        rows_buffer_append(&stream->opening, stream->unused, stream->label_count);
        stream->single = !stream_read(stream);
    }
}

/* The rows to compare next; none at the end. */
static struct rows *stream_front(struct stream *stream)
{
    if (stream->opening.rows.values.rows)
        return &stream->opening.rows;
    if (!stream->unused.values.rows)
        stream_read(stream);
    return &stream->unused;
}

static void stream_advance(struct stream *stream, size_t count)
{
    struct rows *front = stream_front(stream);
    if (stream->single)
        return;
    front->values = matrix_rows(front->values, count, front->values.rows - count);
    if (stream->label_count)
        front->labels += count * stream->label_count;
}

static _Noreturn void fail_counts(struct stream *a, struct stream *b)
{
    while (stream_read(a) || stream_read(b))
        continue;
    fail("%s has %zu rows and %s has %zu: pairs need equal counts or a single row; --all compares "
         "every row with every other",
         reader_name(a->reader), a->rows_read, reader_name(b->reader), b->rows_read);
}

static struct matrix compare(const struct metric_list *metrics,
                             const struct metric_context *context, struct matrix a, struct matrix b,
                             struct matrix result)
{
    for (size_t i = 0; i < metrics->count; i++) {
        const struct matrix column = matrix_columns(result, i, 1);
        metric_pairs(metrics->items[i], context, column, matrix_block(a, 0, result.rows),
                     matrix_block(b, 0, result.rows));
        metric_check_range(metrics->items[i], column);
    }
    return result;
}

/* The input whose labels and grid the result takes. */
static struct stream *leader_of(struct stream *a, struct stream *b)
{
    if (a->single != b->single)
        return a->single ? b : a;
    return b->label_count && (a->single || !a->label_count || input_settings.labels) ? b : a;
}

void metric_write_pairs(const struct metric_list *metrics, const struct metric_context *context,
                        struct reader *a, struct reader *b)
{
    struct stream first;
    struct stream second;
    stream_open(&first, a, metrics);
    stream_open(&second, b, metrics);
    struct stream *leader = leader_of(&first, &second);
    const char *names[METRICS];
    for (size_t i = 0; i < metrics->count; i++)
        names[i] = metric_names[metrics->items[i]];
    const struct description description =
        description_mapped(reader_description(leader->reader), metrics->count, names);
    struct writer *out = writer_open(&description);
    struct matrix_buffer result = {0};
    writer_allow_infinity(out);
    do {
        const struct matrix x = stream_front(&first)->values;
        const struct matrix y = stream_front(&second)->values;
        const size_t count = first.single    ? y.rows
                             : second.single ? x.rows
                                             : size_min(x.rows, y.rows);
        if (count == 0 && !first.single && !second.single && x.rows != y.rows)
            fail_counts(&first, &second);
        if (count == 0)
            break;
        matrix_buffer_shape(&result, count, metrics->count, ELEMENT_F64);
        writer_put(
            out, rows_with(*stream_front(leader), compare(metrics, context, x, y, result.matrix)));
        stream_advance(&first, count);
        stream_advance(&second, count);
    } while (!first.single || !second.single);
    writer_close(out);
    matrix_buffer_free(&result);
    rows_buffer_free(&first.opening);
    rows_buffer_free(&second.opening);
}
