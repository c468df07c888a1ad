#include "base/memory.h"
#include "classify/layer.h"
#include "classify/probe.h"

/* Past this many rows, classes of fewer than two rows each are names, given by mistake. */
enum { MOST_ROWS_OF_RARE_CLASSES = 1000 };

static double ridge = 1;

static const struct about about = {
    .name = "pnmprobe",
    .operands = "[FILE]...",
    .summary = "Fit a linear classifier to labelled images or rows, for pnmaffine to apply.",
};

static const struct option_spec options[] = {
    REAL(0, "ridge", "L", &ridge, 0, 1e100, "penalise half the squared weights by L"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(stored_output_options),
    {0},
};

int main(int argc, char **argv)
{
    input_settings.classes = true;
    struct reader *in = reader_open(cli_parse(&about, options, argc, argv));
    struct reference train = reference_take(in);
    const struct matrix rows = train.rows.values;
    const struct classes classes =
        classes_of(&train, "give --labels, --folders or --label-columns");
    if (classes.count < 2)
        fail("%s: has only one class, '%s', and a classifier needs two", train.name,
             classes.names[0]);
    if (rows.rows > MOST_ROWS_OF_RARE_CLASSES && 2 * classes.count > rows.rows)
        fail("%s: has %zu classes in %zu rows; the class is the first label column, '%s'",
             train.name, classes.count, rows.rows, train.description.label_names[0]);

    const struct probe probe = probe_fit(rows, &classes, ridge);
    layer_save_probe(output_settings.path, &train.description, &classes, probe.weights, probe.bias);
    probe_free(probe);
    classes_free(classes);
    reference_free(&train);
    return EXIT_SUCCESS;
}
