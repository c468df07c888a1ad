#include "classify/layer.h"

#include "base/memory.h"
#include "base/number.h"
#include "classify/softmax.h"
#include "io/stored.h"

#include <math.h>

/* A row for each class: its name, its bias, and its weights. eigenpnm(5) defines the form. */
static const struct stored_kind probe_kind = {
    "probe", "a probe from pnmprobe", 1, {"class", "bias"}};

void layer_save_probe(const char *path, const struct description *rows,
                      const struct classes *classes, struct matrix weights, const double *bias)
{
    struct description description = stored_describe(&probe_kind, rows, classes->count);
    const bool of_codes = record_is(&rows->record, "codes");
    record_set_flag(&description.record, "codes", of_codes);
    for (size_t i = 0; of_codes && i < rows->record.count; i++)
        record_set(&description.record, rows->record.fields[i].name, rows->record.fields[i].value);
    struct writer *out = writer_open_stored(path, &description);
    for (size_t i = 0; i < classes->count; i++)
        stored_put(out, classes->names[i], matrix_rows(weights, i, 1), &bias[i]);
    writer_close(out);
}

static void unpack_probe(struct layer *layer)
{
    const struct reference *file = &layer->file;
    struct record *record = &layer->file.description.record;
    for (size_t i = 0; i < layer->weights.rows; i++)
        if (!number_parse(file->rows.labels[2 * i + 1], &layer->bias[i]))
            fail("%s: is damaged: the bias '%s' is not a number", file->name,
                 file->rows.labels[2 * i + 1]);
    struct record fitted_to = {0};
    if (record_flag(record, "codes", file->name)) {
        static const char *const fields[] = {"model", "skip", "whiten"};
        fitted_to = (struct record){.kind = "codes"};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            record_set(&fitted_to, fields[i], record_text(record, fields[i], file->name));
    }
    *record = fitted_to;
}

struct layer layer_load(const char *path)
{
    const struct input input = input_open((struct operands){&path, 1}, &no_input_settings);
    struct reader *reader = reader_adopt(input);
    struct layer layer = {.is_probe =
                              record_is(&input.decoder->description.record, probe_kind.word)};
    if (layer.is_probe)
        stored_check(&probe_kind, input.decoder);
    else
        reader_refuse_stored(reader);
    layer.file = reference_take(reader);
    layer.weights = matrix_clone(layer.file.rows.values, ELEMENT_F64);
    layer.bias = allocate_zeroed(layer.weights.rows, sizeof *layer.bias);
    if (layer.is_probe)
        unpack_probe(&layer);

    const size_t outputs = layer.weights.rows;
    const size_t step = layer.file.description.label_count;
    layer.names = reference_row_names(&layer.file);
    layer.classes =
        step ? classes_of_labels(layer.file.rows.labels, outputs, step)
             : classes_of_labels(names_numbered(&layer.file.strings, "", 0, outputs), outputs, 1);
    return layer;
}

void layer_add_bias(struct layer *layer, const char *path)
{
    struct reference file = reference_load(path);
    const struct matrix bias = file.rows.values;
    const size_t outputs = layer->weights.rows;
    if (size_min(bias.rows, bias.columns) != 1 || bias.rows * bias.columns != outputs)
        fail("%s: is %zu by %zu, but the bias of %s is one row or column of %zu", file.name,
             bias.rows, bias.columns, layer->file.name, outputs);
    for (size_t i = 0; i < outputs; i++)
        layer->bias[i] += bias.rows == 1 ? matrix_get(bias, 0, i) : matrix_get(bias, i, 0);
    reference_free(&file);
}

struct matrix layer_apply(const struct layer *layer, struct matrix rows, bool as_probabilities,
                          struct matrix_buffer *result)
{
    const struct affine map = {.weights = layer->weights, .bias = layer->bias};
    const struct matrix outputs = affine_apply(&map, rows, result);
    if (!isfinite(matrix_largest(outputs)))
        fail("the result of %s is too large for a double", layer->file.name);
    for (size_t i = 0; as_probabilities && i < outputs.rows; i++)
        softmax(matrix_reals(outputs, i), outputs.columns, 0);
    return outputs;
}

struct description layer_describe(const struct layer *layer, const struct description *rows,
                                  struct grid grid, bool as_probabilities)
{
    struct description result = description_mapped(rows, layer->weights.rows, layer->names);
    if (as_probabilities)
        return result;
    /* Weights that are themselves components or codes give outputs of either sign. */
    result.is_signed = layer->is_probe || rows->is_signed || layer->file.description.is_signed;
    if (layer->is_probe)
        return result;
    if (result.columns == rows->columns && !layer->file.description.shape.width) {
        result.shape = rows->shape;
        result.pixels = rows->pixels;
    } else if (grid.width && rows->pixels.maxval) {
        result.pixels = pixel_format_for(result.columns, rows->pixels.maxval);
    }
    return result;
}

void layer_free(struct layer *layer)
{
    classes_free(layer->classes);
    matrix_free(layer->weights);
    free(layer->bias);
    reference_free(&layer->file);
}
