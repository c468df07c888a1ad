#include "base/memory.h"
#include "io/reader.h"
#include "io/writer.h"
#include "pca/residual.h"

static const char *const outlier_names[] = {"q", "t2"};
static size_t rank;
static bool outliers;

static const struct about about = {
    .name = "pnmpca-residual",
    .operands = "MODEL [FILE]...",
    .summary = "Write what a PCA model does not explain of each image or row.",
    .required = 1,
};

static const struct option_spec options[] = {
    COUNT('k', "rank", "N", &rank, "use the first N components (default: all)"),
    FLAG(0, "outliers", &outliers, "write each row's Q and Hotelling's T^2 instead"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(output_options),
    {0},
};

int main(int argc, char **argv)
{
    const struct operands operands = cli_parse(&about, options, argc, argv);
    struct pca model = pca_load(operands.names[0]);
    struct pca_residual residual = pca_residual_begin(&model, rank);
    if (outliers && affine_outputs(&residual.encoder.affine) == model.space.columns)
        report_note("with all components, q is only rounding; give -k, or go by t2");
    struct reader *in = reader_open(operands_after(operands, 1));
    pca_expect_rows(&model, in);
    reader_set_block(in, affine_block_rows(&residual.encoder.affine));
    struct description result = description_labelled(&model.space, reader_description(in));
    result.is_signed = true;
    if (outliers)
        result = description_mapped(&result, COUNT_OF(outlier_names), outlier_names);

    struct writer *out = writer_open(&result);
    for (struct rows block; reader_next(in, &block);)
        writer_put(out, rows_with(block, outliers ? pca_residual_outliers(&residual, block.values)
                                                  : pca_residual_rows(&residual, block.values)));
    writer_close(out);
    reader_close(in);
    pca_residual_free(&residual);
    pca_free(&model);
    return EXIT_SUCCESS;
}
