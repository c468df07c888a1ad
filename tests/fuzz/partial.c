#include "harness.h"

#include "base/memory.h"
#include "pca/partial.h"

void fuzz_file(const char *path, size_t size)
{
    (void)size;
    const struct pca_settings settings = {.memory = 256 * (size_t)MEBIBYTE};
    struct pca_fit fit = pca_partial_merge((struct operands){&path, 1}, &settings);
    scatter_free(&fit.scatter);
    pca_free(&fit.model);
}
