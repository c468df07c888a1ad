#include "base/memory.h"
#include "metric/write.h"

static bool all;

static const struct about about = {
    .name = "pnmdist",
    .operands = "A B [FILE]...",
    .summary = "Compare the images or rows of A with those of B, pair by pair.",
};

static const struct option_spec options[] = {
    GROUP(metric_options),
    FLAG(0, "all", &all, "compare every row of A with every row of B, or of A if there is no B"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(output_options),
    {0},
};

int main(int argc, char **argv)
{
    const struct operands operands = cli_parse(&about, options, argc, argv);
    const bool alone = operands.count < 2;
    if (alone && !all)
        fail_usage("expected %s, but got %zu operand%s; - is standard input", about.operands,
                   operands.count, plural(operands.count));
    if (all && chosen_metrics.count > 1)
        fail_usage("--all takes one metric");
    struct metric_context context = metric_context_open();

    /* One file of labels serves one input: A under --all, and else B. */
    struct input_settings unlisted = input_settings;
    unlisted.labels = NULL;
    struct reader *a = alone
                           ? reader_open(operands)
                           : reader_open_file(operands.names[0], all ? &input_settings : &unlisted);
    struct reader *b = alone ? NULL
                             : reader_adopt(input_open(operands_after(operands, 1),
                                                       all ? &unlisted : &input_settings));
    metric_context_meet(&context, a, b);
    if (all) {
        struct reference across = reference_take(alone ? a : b);
        metric_write_table(chosen_metrics.items[0], &context, alone ? NULL : a, &across);
        reference_free(&across);
    } else {
        metric_write_pairs(&chosen_metrics, &context, a, b);
        reader_close(b);
    }
    if (!alone)
        reader_close(a);
    metric_context_close(&context);
    return EXIT_SUCCESS;
}
