#include "base/memory.h"
#include "classify/layer.h"
#include "classify/verdict.h"
#include "io/writer.h"

static const char *bias_path;
static bool as_probabilities;

static const struct about about = {
    .name = "pnmaffine",
    .operands = "MATRIX [FILE]...",
    .summary = "Map each image or row x to W x + b, for a matrix W or a probe from pnmprobe.",
    .required = 1,
};

static const struct option_spec options[] = {
    TEXT(0, "bias", "FILE", &bias_path, "add b, the one row or column of FILE"),
    FLAG(0, "softmax", &as_probabilities, "turn each row of the result into probabilities"),
    GROUP(verdict_options),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(output_options),
    {0},
};

static void write_outputs(struct reader *in, const struct layer *layer,
                          struct matrix_buffer *result)
{
    struct rows block;
    reader_next(in, &block);
    const struct description description =
        layer_describe(layer, reader_description(in), block.grid, as_probabilities);
    struct writer *out = writer_open(&description);
    do
        writer_put(out,
                   rows_with(block, layer_apply(layer, block.values, as_probabilities, result)));
    while (reader_next(in, &block));
    writer_close(out);
}

static void write_verdict(struct reader *in, const struct layer *layer,
                          struct matrix_buffer *result)
{
    const struct description description = description_mapped(
        reader_description(in), as_probabilities ? layer->weights.rows : 0, layer->names);
    struct verdict *out =
        verdict_open(&description, reader_name(in), &layer->classes, layer->file.name);
    for (struct rows block; reader_next(in, &block);) {
        const struct matrix scores = layer_apply(layer, block.values, as_probabilities, result);
        verdict_put(out, rows_with(block, scores), classes_best(&layer->classes, scores));
    }
    verdict_close(out);
}

int main(int argc, char **argv)
{
    const struct operands operands = cli_parse(&about, options, argc, argv);
    struct layer layer = layer_load(operands.names[0]);
    if (bias_path)
        layer_add_bias(&layer, bias_path);
    input_settings.classes = verdict_kind != 0;
    struct reader *in = reader_open(operands_after(operands, 1));
    reference_expect(in, &layer.file.description, layer.file.name);
    reader_set_block(in, affine_block_rows(&(struct affine){.weights = layer.weights}));

    struct matrix_buffer result = {0};
    if (verdict_kind)
        write_verdict(in, &layer, &result);
    else
        write_outputs(in, &layer, &result);
    reader_close(in);
    matrix_buffer_free(&result);
    layer_free(&layer);
    return EXIT_SUCCESS;
}
