#include "base/memory.h"
#include "io/writer.h"
#include "pca/model.h"

enum part { SPECTRUM, MEAN, COMPONENTS };

static const char *const spectrum_names[] = {"component", "variance", "ratio", "cumulative"};
static enum part part;
static size_t rank;

static const struct about about = {
    .name = "pnmpca-show",
    .operands = "[FILE]",
    .summary = "Write a part of a PCA model.",
    .most = 1,
};

static const struct option_spec options[] = {
    MODE(0, "spectrum", &part, SPECTRUM, "the variance of each component (the default)"),
    MODE(0, "mean", &part, MEAN, "the mean, as one row"),
    MODE(0, "components", &part, COMPONENTS, "the components, one a row"),
    COUNT('k', "rank", "N", &rank, "show the first N components (default: all)"),
    GROUP(number_options),
    GROUP(output_options),
    {0},
};

int main(int argc, char **argv)
{
    const struct operands operands = cli_parse(&about, options, argc, argv);
    struct pca model = pca_load(operands.count ? operands.names[0] : "-");
    const size_t count = pca_leading(&model, rank);
    if (part == MEAN) {
        writer_write(&model.space, matrix_of_vector(model.mean, model.space.columns));
    } else if (part == COMPONENTS) {
        model.space.is_signed = true;
        writer_write(&model.space, matrix_rows(model.components, 0, count));
    } else {
        const struct matrix spectrum = pca_spectrum(&model);
        writer_write(&(struct description){.columns = spectrum.columns, .names = spectrum_names},
                     matrix_rows(spectrum, 0, count));
        matrix_free(spectrum);
    }
    pca_free(&model);
    return EXIT_SUCCESS;
}
