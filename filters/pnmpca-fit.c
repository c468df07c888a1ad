#include "base/memory.h"
#include "io/reader.h"
#include "pca/fit.h"

static const struct about about = {
    .name = "pnmpca-fit",
    .operands = "[FILE]...",
    .summary = "Fit exact principal components to images or rows, and write the model.",
};

static const struct option_spec options[] = {
    GROUP(pca_options),
    GROUP(read_options),
    GROUP(stored_output_options),
    {0},
};

int main(int argc, char **argv)
{
    const struct operands files = cli_parse(&about, options, argc, argv);
    cli_exclude(&pca_settings.count, &pca_settings.variance);
    struct reader *in = reader_open(files);
    struct pca_fit fit = pca_fit_begin(reader_description(in), &pca_settings);
    for (struct rows block; reader_next(in, &block);) {
        pca_fit_add(&fit, block);
        reader_set_block(in, pca_fit_block_rows(&fit));
    }
    reader_close(in);
    pca_fit_finish(&fit, output_settings.path);
    return EXIT_SUCCESS;
}
