#include "harness.h"

#include "pca/model.h"

void fuzz_file(const char *path, size_t size)
{
    (void)size;
    struct pca model = pca_load(path);
    char identity[RECORD_LONGEST_WORD];
    pca_identity(&model, identity);
    matrix_free(pca_spectrum(&model));
    pca_free(&model);
}
