#include "base/memory.h"
#include "io/reader.h"
#include "io/writer.h"
#include "pca/codes.h"

static struct coding coding;

static const struct about about = {
    .name = "pnmpca-encode",
    .operands = "MODEL [FILE]...",
    .summary = "Write the codes (scores) of images or rows under a PCA model.",
    .required = 1,
};

static const struct option_spec options[] = {
    COUNT('k', "rank", "N", &coding.count, "write N codes (default: all)"),
    COUNT_IN(0, "skip", "N", &coding.skip, 0, INT32_MAX, "begin after the first N components"),
    FLAG('w', "whiten", &coding.whiten, "give each code unit variance"),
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
    struct pca_map encoder = pca_encoder(&model, coding);
    struct reader *in = reader_open(operands_after(operands, 1));
    pca_expect_rows(&model, in);
    reader_set_block(in, affine_block_rows(&encoder.affine));
    const struct description codes =
        pca_codes_description(&model, coding, reader_description(in), &model.strings);

    struct writer *out = writer_open(&codes);
    for (struct rows block; reader_next(in, &block);)
        writer_put(out, rows_with(block, pca_map_apply(&encoder, block.values)));
    writer_close(out);
    reader_close(in);
    pca_map_free(&encoder);
    pca_free(&model);
    return EXIT_SUCCESS;
}
