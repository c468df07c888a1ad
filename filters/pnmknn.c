#include "base/memory.h"
#include "classify/verdict.h"
#include "io/writer.h"
#include "metric/nearest.h"
#include "metric/settings.h"

static const char *const column_names[] = {"index", "distance"};
static size_t count = 1;
static const char *train_labels;

static const struct about about = {
    .name = "pnmknn",
    .operands = "TRAIN [FILE]...",
    .summary = "Find the rows of TRAIN that are nearest to each image or row.",
    .required = 1,
};

static const struct option_spec options[] = {
    COUNT('k', "neighbours", "N", &count, "find N neighbours"),
    GROUP(metric_options),
    GROUP(verdict_options),
    TEXT(0, "train-labels", "FILE", &train_labels,
         "label the rows of TRAIN with the lines of FILE"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(output_options),
    {0},
};

/* Reads a block of queries and searches for them; false at the end. */
static bool search_next(struct reader *in, struct nearest_search *nearest, struct rows *block,
                        struct matrix *found)
{
    static size_t rows_read;
    if (!reader_next(in, block))
        return false;
    metric_check_rows(nearest->metric, block->values, reader_name(in), rows_read);
    rows_read += block->values.rows;
    *found = nearest_find(nearest, block->values);
    return true;
}

static void write_neighbours(struct reader *in, struct nearest_search *nearest)
{
    const struct description description =
        description_mapped(reader_description(in), COUNT_OF(column_names), column_names);
    const size_t width = description.label_count;
    struct writer *out = writer_open(&description);
    struct matrix found;
    writer_allow_infinity(out);
    for (struct rows block; search_next(in, nearest, &block, &found);) {
        const char **labels = allocate(found.rows * width, sizeof *labels);
        for (size_t i = 0; i < found.rows * width; i++)
            labels[i] = block.labels[i / width / count * width + i % width];
        writer_put(out, (struct rows){found, labels, count == 1 ? block.grid : (struct grid){0}});
        free(labels);
    }
    writer_close(out);
}

static void write_verdict(struct reader *in, struct nearest_search *nearest,
                          const struct reference *train)
{
    const struct classes classes = classes_of(train, "give --train-labels or --label-columns");
    const struct description labels = description_mapped(reader_description(in), 0, NULL);
    struct verdict *out = verdict_open(&labels, reader_name(in), &classes, train->name);
    struct matrix found;
    for (struct rows block; search_next(in, nearest, &block, &found);)
        verdict_put(out, block, classes_vote(&classes, found, count));
    verdict_close(out);
    classes_free(classes);
}

int main(int argc, char **argv)
{
    const struct operands operands = cli_parse(&about, options, argc, argv);
    if (chosen_metrics.count > 1)
        fail_usage("neighbours are ranked by one metric");
    struct metric_context context = metric_context_open();
    const enum metric metric = chosen_metrics.items[0];
    input_settings.classes = verdict_kind != 0;
    struct input_settings train_settings = input_settings;
    train_settings.names = train_settings.folders = false;
    train_settings.labels = train_labels;
    input_settings.unlabelled_too = verdict_kind != VERDICT_SCORE;
    struct reader *train_reader = reader_open_file(operands.names[0], &train_settings);
    struct reader *in = reader_open(operands_after(operands, 1));
    metric_context_meet(&context, train_reader, in);

    struct reference train = reference_take(train_reader);
    const struct matrix rows = train.rows.values;
    if (count > rows.rows)
        fail("%s: has only %zu row%s, so there are no %zu neighbours", train.name, rows.rows,
             plural(rows.rows), count);
    metric_check_rows(metric, rows, train.name, 0);
    struct nearest_search nearest = nearest_open(metric, &context, rows, count);
    reader_set_block(in, nearest_block_rows(&nearest, description_element(reader_description(in))));
    if (verdict_kind)
        write_verdict(in, &nearest, &train);
    else
        write_neighbours(in, &nearest);
    reader_close(in);
    nearest_close(&nearest);
    reference_free(&train);
    metric_context_close(&context);
    return EXIT_SUCCESS;
}
