/* The stored form of a model, which eigenpnm(5) defines. */
#include "pca/model.h"

#include "base/memory.h"
#include "io/stored.h"
#include "linalg/multiply.h"

#include <math.h>

static const struct stored_kind kind = {
    "pca-model", "a model from pnmpca-fit", 1, {"part", "variance"}};

/* Loose enough for a model that was written again with fewer digits. */
static const double UNIT_TOLERANCE = 1e-3;

void pca_save(const struct pca *model, const char *path)
{
    const size_t columns = model->space.columns;
    struct description description =
        stored_describe(&kind, &model->space, model->components.rows + (model->scale ? 2 : 1));
    record_set_count(&description.record, "fitted", model->rows_fitted);
    record_set_flag(&description.record, "scaled", model->scale);
    record_set_flag(&description.record, "images", model->of_whole_images);
    struct writer *out = writer_open_stored(path, &description);
    stored_put(out, "mean", matrix_of_vector(model->mean, columns), &model->total_variance);
    if (model->scale)
        stored_put(out, "scale", matrix_of_vector(model->scale, columns), NULL);
    stored_put(out, "component", model->components, model->variances);
    writer_close(out);
}

static void check_numbers(const struct pca *model, const struct decoder *decoder)
{
    const struct matrix components = model->components;
    for (size_t j = 0; model->scale && j < components.columns; j++)
        if (model->scale[j] <= 0)
            input_fail(decoder, 0, "is damaged: scale %zu is not positive", j + 1);
    for (size_t i = 0; i < components.rows; i++) {
        const double *component = matrix_reals(components, i);
        if (model->variances[i] <= 0 || model->total_variance <= 0 ||
            (i && model->variances[i] > model->variances[i - 1]))
            input_fail(decoder, 0, "is damaged: its variances do not descend, above 0");
        if (!(fabs(vector_dot(component, component, components.columns) - 1) < UNIT_TOLERANCE))
            input_fail(decoder, 0, "is damaged: component %zu is not of unit length", i + 1);
    }
}

struct pca pca_load(const char *path)
{
    struct input input = input_open((struct operands){&path, 1}, &no_input_settings);
    struct decoder *decoder = input.decoder;
    const struct record *record = &decoder->description.record;
    const char *file = decoder->source->name;
    stored_check(&kind, decoder);

    struct pca model = {.rows_fitted = record_count(record, "fitted", file)};
    char *name = text_format("the model %s", file);
    model.name = arena_string(&model.strings, name);
    free(name);
    pca_set_space(&model, &decoder->description);
    model.of_whole_images &= record_flag(record, "images", file);
    const bool scaled = record_flag(record, "scaled", file);
    const size_t rows = decoder->description.declared_rows;
    if (rows <= 1 + (size_t)scaled)
        input_fail(decoder, 0, "has no components");

    double *total;
    model.mean = stored_get(decoder, "mean", 1, &total).data;
    model.total_variance = *total;
    free(total);
    model.scale = scaled ? stored_get(decoder, "scale", 1, NULL).data : NULL;
    model.components = stored_get(decoder, "component", rows - 1 - scaled, &model.variances);
    if (decoder->read(decoder, 1, &(struct rows){0}))
        input_fail(decoder, 0, "goes on after its model");
    check_numbers(&model, decoder);
    input_close(&input);
    return model;
}
