#include "pca/model.h"

#include "base/memory.h"
#include "base/random.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

void pca_set_space(struct pca *model, const struct description *rows)
{
    const struct description space = description_of_space(rows);
    model->space = description_copy(&space, &model->strings);
    model->of_whole_images = rows->shape.width > 0;
}

static uint64_t mixed(uint64_t hash, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        hash = (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15U;
    }
    return random_next(&(struct random){hash});
}

void pca_identity(const struct pca *model, char identity[RECORD_LONGEST_WORD])
{
    const struct matrix components = model->components;
    uint64_t hash = mixed(0, model->mean, components.columns);
    hash = mixed(hash, model->scale, model->scale ? components.columns : 0);
    hash = mixed(hash, model->variances, components.rows);
    hash = mixed(hash, components.data, components.rows * components.columns);
    snprintf(identity, RECORD_LONGEST_WORD, "%016" PRIx64, hash);
}

size_t pca_leading(const struct pca *model, size_t count)
{
    const size_t all = model->components.rows;
    if (count > all)
        fail("%s has only %zu component%s, not %zu", model->name, all, plural(all), count);
    return count ? count : all;
}

struct matrix pca_spectrum(const struct pca *model)
{
    const struct matrix table = matrix_new(model->components.rows, 4, ELEMENT_F64);
    double sum = 0;
    for (size_t i = 0; i < table.rows; i++) {
        double *row = matrix_reals(table, i);
        sum += model->variances[i];
        row[0] = (double)(i + 1);
        row[1] = model->variances[i];
        row[2] = fmin(model->variances[i] / model->total_variance, 1);
        row[3] = fmin(sum / model->total_variance, 1);
    }
    return table;
}

void pca_clear_numbers(struct pca *model)
{
    free(model->mean);
    free(model->scale);
    free(model->variances);
    matrix_free(model->components);
    model->mean = model->scale = model->variances = model->components.data = NULL;
}

void pca_free(struct pca *model)
{
    pca_clear_numbers(model);
    arena_clear(&model->strings);
}
