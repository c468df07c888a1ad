#include "base/memory.h"
#include "io/writer.h"
#include "metric/write.h"
#include "statistics/columns.h"

enum statistic {
    STAT_NONE,
    STAT_MEAN,
    STAT_STD,
    STAT_COVARIANCE,
    STAT_GRAM,
    STAT_NORM,
    STAT_CENTER
};
static enum statistic statistic;

static const struct about about = {
    .name = "pnmstat",
    .operands = "[FILE]...",
    .summary = "Write a statistic of images or rows.",
};

static const struct option_spec options[] = {
    MODE(0, "mean", &statistic, STAT_MEAN, "the mean row"),
    MODE(0, "std", &statistic, STAT_STD, "the standard deviation of each column"),
    MODE(0, "covariance", &statistic, STAT_COVARIANCE, "the covariance of the columns"),
    MODE(0, "gram", &statistic, STAT_GRAM, "the inner products of the rows"),
    MODE(0, "norm", &statistic, STAT_NORM, "the Euclidean length of each row"),
    MODE(0, "center", &statistic, STAT_CENTER, "each row less the mean"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(output_options),
    {0},
};

static void write_summary(struct reader *in)
{
    const struct description *rows = reader_description(in);
    struct description description = description_of_space(rows);
    const struct matrix result = statistic == STAT_MEAN  ? columns_mean(in)
                                 : statistic == STAT_STD ? columns_deviation(in)
                                                         : columns_covariance(in);
    /* A mean of codes is a code. A covariance is drawn as one picture, not as one a row. */
    if (statistic == STAT_MEAN && record_is(&rows->record, "codes"))
        description.record = rows->record;
    if (statistic != STAT_MEAN)
        description.is_signed = statistic == STAT_COVARIANCE;
    if (statistic == STAT_COVARIANCE)
        description.shape = (struct shape){0};
    writer_write(&description, result);
    matrix_free(result);
}

static void write_norms(struct reader *in)
{
    static const char *const names[] = {"norm"};
    const struct description description = description_mapped(reader_description(in), 1, names);
    struct writer *out = writer_open(&description);
    for (struct rows block; reader_next(in, &block);) {
        const struct matrix norms = matrix_new(block.values.rows, 1, ELEMENT_F64);
        for (size_t i = 0; i < norms.rows; i++)
            *matrix_reals(norms, i) = metric_norm(block.values, i);
        writer_put(out, rows_with(block, norms));
        matrix_free(norms);
    }
    writer_close(out);
}

int main(int argc, char **argv)
{
    const struct operands files = cli_parse(&about, options, argc, argv);
    if (statistic == STAT_NONE)
        fail_usage("give one of --mean, --std, --covariance, --gram, --norm and --center");
    struct reader *in = reader_open(files);
    if (statistic == STAT_GRAM) {
        struct reference rows = reference_take(in);
        metric_write_table(METRIC_DOT, NULL, NULL, &rows);
        reference_free(&rows);
        return EXIT_SUCCESS;
    }
    if (statistic == STAT_NORM)
        write_norms(in);
    else if (statistic == STAT_CENTER)
        columns_write_centred(in);
    else
        write_summary(in);
    reader_close(in);
    return EXIT_SUCCESS;
}
