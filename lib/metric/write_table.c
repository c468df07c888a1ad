#include "metric/write.h"

#include "io/writer.h"
#include "metric/table.h"

struct table_writer {
    enum metric metric;
    const struct metric_context *context;
    struct metric_side across;
    struct writer *out;
    struct matrix_buffer table;
};

static void put_table(struct table_writer *writer, struct rows block, struct metric_side down)
{
    const struct matrix table =
        matrix_buffer_shape(&writer->table, down.rows.rows, writer->across.rows.rows, ELEMENT_F64);
    metric_table(writer->metric, writer->context, table, down, writer->across);
    metric_check_range(writer->metric, table);
    writer_put(writer->out, rows_with(block, table));
}

void metric_write_table(enum metric metric, const struct metric_context *context, struct reader *a,
                        struct reference *b)
{
    const struct matrix held = b->rows.values;
    const struct matrix origin = matrix_rows(held, 0, 1);
    const size_t step = metric_table_rows(held);
    const struct description description = description_mapped(
        a ? reader_description(a) : &b->description, held.rows, reference_row_names(b));
    metric_check_rows(metric, held, b->name, 0);
    struct table_writer writer = {metric, context, metric_side_of(metric, context, held, origin),
                                  .out = writer_open(&description)};
    writer_allow_infinity(writer.out);
    struct rows block = b->rows;
    size_t done = 0;
    for (; !a && done < held.rows; done += step) {
        if (description.label_count)
            block.labels = b->rows.labels + done * description.label_count;
        put_table(&writer, block, metric_side_block(writer.across, done, step));
    }
    if (a)
        reader_set_block(a, step);
    for (; a && reader_next(a, &block); done += block.values.rows) {
        metric_check_rows(metric, block.values, reader_name(a), done);
        const struct metric_side down = metric_side_of(metric, context, block.values, origin);
        put_table(&writer, block, down);
        metric_side_free(down);
    }
    writer_close(writer.out);
    metric_side_free(writer.across);
    matrix_buffer_free(&writer.table);
}
