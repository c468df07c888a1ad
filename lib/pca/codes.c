#include "pca/codes.h"

#include "base/memory.h"
#include "io/reference.h"

#include <math.h>
#include <string.h>

static struct matrix chosen_components(const struct pca *model, struct coding coding)
{
    const size_t all = model->components.rows;
    pca_leading(model, coding.skip + size_max(coding.count, 1));
    return matrix_rows(model->components, coding.skip,
                       coding.count ? coding.count : all - coding.skip);
}

/* Scaling and whitening fold into the weights: they divide on the way in, and multiply back. */
static struct pca_map map_of(const struct pca *model, struct coding coding, bool encodes)
{
    struct pca_map map = {.affine.weights = chosen_components(model, coding)};
    if (!model->scale && !coding.whiten)
        return map;
    map.affine.weights = map.own_weights = matrix_clone(map.affine.weights, ELEMENT_F64);
    for (size_t i = 0; i < map.own_weights.rows; i++) {
        const double deviation = coding.whiten ? sqrt(model->variances[coding.skip + i]) : 1;
        double *row = matrix_reals(map.own_weights, i);
        for (size_t j = 0; j < map.own_weights.columns; j++) {
            const double factor = deviation * (model->scale ? model->scale[j] : 1);
            row[j] = encodes ? row[j] / factor : row[j] * factor;
        }
    }
    return map;
}

struct pca_map pca_encoder(const struct pca *model, struct coding coding)
{
    struct pca_map map = map_of(model, coding, true);
    map.affine.centre = model->mean;
    return map;
}

struct pca_map pca_decoder(const struct pca *model, struct coding coding)
{
    struct pca_map map = map_of(model, coding, false);
    map.affine.weights_as = TRANSPOSED;
    map.affine.bias = model->mean;
    return map;
}

struct matrix pca_map_apply(struct pca_map *map, struct matrix rows)
{
    return affine_apply(&map->affine, rows, &map->result);
}

void pca_map_free(struct pca_map *map)
{
    matrix_free(map->own_weights);
    matrix_buffer_free(&map->result);
}

struct description pca_codes_description(const struct pca *model, struct coding coding,
                                         const struct description *rows, struct arena *strings)
{
    const size_t count = chosen_components(model, coding).rows;
    struct description codes =
        description_mapped(rows, count, names_numbered(strings, "pc", coding.skip + 1, count));
    char identity[RECORD_LONGEST_WORD];
    pca_identity(model, identity);
    codes.is_signed = true;
    codes.record = (struct record){.kind = "codes"};
    record_set(&codes.record, "model", identity);
    record_set_count(&codes.record, "skip", coding.skip);
    record_set_flag(&codes.record, "whiten", coding.whiten);
    return codes;
}

static bool made_by(const struct pca *model, const struct description *codes, const char *file)
{
    char identity[RECORD_LONGEST_WORD];
    pca_identity(model, identity);
    return strcmp(record_text(&codes->record, "model", file), identity) == 0;
}

void pca_expect_rows(const struct pca *model, struct reader *in)
{
    const struct description *rows = reader_description(in);
    if (record_is(&rows->record, "codes") && made_by(model, rows, reader_name(in)))
        fail("%s: holds the codes of %s, not rows for it; pnmpca-decode takes codes",
             reader_name(in), model->name);
    reference_expect(in, &model->space, model->name);
}

struct coding pca_coding_recorded(const struct pca *model, const struct description *codes,
                                  const char *file)
{
    if (!made_by(model, codes, file))
        fail("%s: these codes were made by another model, not by %s", file, model->name);
    return (struct coding){
        size_min(record_count(&codes->record, "skip", file), model->components.rows),
        codes->columns, record_flag(&codes->record, "whiten", file)};
}
