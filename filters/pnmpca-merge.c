#include "base/memory.h"
#include "io/options.h"
#include "pca/partial.h"

static const struct about about = {
    .name = "pnmpca-merge",
    .operands = "[FILE]...",
    .summary = "Merge partial fits from pnmpca-fit --partial into one model.",
};

static const struct option_spec options[] = {
    GROUP(pca_options),
    GROUP(stored_output_options),
    {0},
};

int main(int argc, char **argv)
{
    const struct operands files = cli_parse(&about, options, argc, argv);
    cli_exclude(&pca_settings.count, &pca_settings.variance);
    struct pca_fit fit = pca_partial_merge(files, &pca_settings);
    pca_fit_finish(&fit, output_settings.path);
    return EXIT_SUCCESS;
}
