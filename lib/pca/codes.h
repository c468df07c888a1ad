/* From rows to codes and back. */
#ifndef PCA_CODES_H
#define PCA_CODES_H

#include "io/reader.h"
#include "linalg/affine.h"
#include "pca/model.h"

/* Which codes: `count` of them, after the first `skip`; a count of 0 is all the rest. */
struct coding {
    size_t skip, count;
    bool whiten;
};

/* An affine map that borrows from its model. */
struct pca_map {
    struct affine affine;
    struct matrix own_weights;
    struct matrix_buffer result;
};

/* These refuse components that the model does not have. */
struct pca_map pca_encoder(const struct pca *model, struct coding coding);
struct pca_map pca_decoder(const struct pca *model, struct coding coding);

/* Valid until the next call. */
struct matrix pca_map_apply(struct pca_map *map, struct matrix rows);
void pca_map_free(struct pca_map *map);

/* What the codes of `rows` are, with a record of the model and the coding. */
struct description pca_codes_description(const struct pca *model, struct coding coding,
                                         const struct description *rows, struct arena *strings);

/* Has `in` refuse rows that are not of the kind that the model was fitted to. */
void pca_expect_rows(const struct pca *model, struct reader *in);

/* The coding that such a record states. Refuses another model's codes, naming `file`. */
struct coding pca_coding_recorded(const struct pca *model, const struct description *codes,
                                  const char *file);

#endif
