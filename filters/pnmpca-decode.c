#include "base/memory.h"
#include "io/pnm/pnm.h"
#include "io/reader.h"
#include "io/writer.h"
#include "matrix/patches.h"
#include "pca/codes.h"

static struct coding told;
static bool raw;

static const struct about about = {
    .name = "pnmpca-decode",
    .operands = "MODEL [FILE]...",
    .summary = "Rebuild images or rows from their codes under a PCA model.",
    .required = 1,
};

static const struct option_spec options[] = {
    FLAG(0, "raw", &raw, "the rows are this model's codes, though they do not say so"),
    FLAG('w', "whiten", &told.whiten, "the same, and they are whitened"),
    COUNT_IN(0, "skip", "N", &told.skip, 0, INT32_MAX,
             "the same, and they begin after component N"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(image_options),
    GROUP(output_options),
    {0},
};

static struct coding coding_of(struct reader *in, struct pca *model)
{
    const struct description *codes = reader_description(in);
    struct coding coding = {told.skip, codes->columns, told.whiten};
    if (record_is(&codes->record, "codes")) {
        coding = pca_coding_recorded(model, codes, reader_name(in));
        if ((told.whiten && !coding.whiten) || (cli_given(&told.skip) && told.skip != coding.skip))
            fail("%s: these codes skip %zu and are %swhitened, which the options contradict",
                 reader_name(in), coding.skip, coding.whiten ? "" : "not ");
    } else if (!raw && !told.whiten && !cli_given(&told.skip)) {
        fail("%s: does not say which model's codes it holds; if they are this one's, give --raw, "
             "or --whiten and --skip as they were encoded",
             reader_name(in));
    }
    const struct description expected =
        pca_codes_description(model, coding, codes, &model->strings);
    reader_expect(in, &expected, model->name);
    return coding;
}

static void write_images(struct reader *in, const struct pca *model, struct pca_map *decoder)
{
    const struct shape shape = model->space.shape;
    struct pnm_writer *out = pnm_writer_open(output_settings.path, output_settings.plain);
    struct canvas canvas = {0};
    for (struct rows block; reader_next(in, &block);)
        for (struct matrix rows = pca_map_apply(decoder, block.values); rows.rows;) {
            canvas_lay(&canvas, &rows, shape, patches_whole(shape));
            pnm_write_header(out, shape, &model->space.pixels);
            pnm_write_scanlines(out, canvas.image.matrix);
        }
    pnm_writer_close(out);
    canvas_free(&canvas);
}

static void write_rows(struct reader *in, const struct pca *model, struct pca_map *decoder)
{
    const struct description rows = description_labelled(&model->space, reader_description(in));
    struct writer *out = writer_open(&rows);
    for (struct rows block; reader_next(in, &block);)
        writer_put(out, rows_with(block, pca_map_apply(decoder, block.values)));
    writer_close(out);
}

int main(int argc, char **argv)
{
    const struct operands operands = cli_parse(&about, options, argc, argv);
    struct pca model = pca_load(operands.names[0]);
    struct reader *in = reader_open(operands_after(operands, 1));
    struct pca_map decoder = pca_decoder(&model, coding_of(in, &model));
    reader_set_block(in, affine_block_rows(&decoder.affine));
    if (model.of_whole_images && model.space.pixels.maxval && !model.space.is_signed &&
        output_form_for(output_settings.path) == FORM_USUAL)
        write_images(in, &model, &decoder);
    else
        write_rows(in, &model, &decoder);
    reader_close(in);
    pca_map_free(&decoder);
    pca_free(&model);
    return EXIT_SUCCESS;
}
