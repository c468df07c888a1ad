/*
 * The routes for rows that are kept. With D the deviations, they find the leading eigenpairs of the
 * smaller of D D' and D' D: formed, if it fits, or else applied to a block of vectors a pass.
 */
#include "pca/solve.h"

#include "base/memory.h"
#include "base/progress.h"
#include "linalg/basis.h"
#include "linalg/means.h"
#include "linalg/multiply.h"
#include "linalg/svd.h"
#include "pca/slabs.h"

enum { PASS_BLOCK = 32 };

/* Returns what the mean lost in being rounded to a double; NULL where that cannot matter. */
static double *describe_columns(struct pca *model, const struct store *rows,
                                const struct pca_settings *settings, size_t memory)
{
    struct means means = {0};
    struct slabs slabs = {.store = rows, .of = OF_ROWS};
    slabs_fit(&slabs, memory);
    for (size_t first = 0; first < rows->rows; first += slabs.stored_width)
        means_add(&means, slabs_stored(&slabs, first));
    slabs_free(&slabs);
    double *mean = means_mean(&means);
    for (size_t j = 0; j < means.columns; j++)
        means.offset[j] += means.origin[j] - mean[j];
    model->rows_fitted = rows->rows;
    pca_set_columns(model, mean, means.squares, settings);
    free(means.origin);
    if (rows->type == ELEMENT_F64 && !settings->uncentred)
        return means.offset;
    free(means.offset);
    return NULL;
}

/* Exact products of x - x0 first, which are small; then the same about the mean. */
static void centre_exact_gram(struct matrix gram)
{
    const size_t size = gram.rows;
    double *first = matrix_clone(matrix_rows(gram, 0, 1), ELEMENT_F64).data;
    double *means = allocate_zeroed(size, sizeof *means);
    double overall = 0;
    for (size_t i = 0; i < size; i++) {
        double *row = matrix_reals(gram, i);
        for (size_t j = 0; j < size; j++)
            row[j] += first[0] - first[i] - first[j];
        vector_add(means, 1, row, size);
    }
    for (size_t i = 0; i < size; i++)
        overall += means[i] /= (double)size;
    overall /= (double)size;
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            matrix_reals(gram, i)[j] += overall - (means[i] + means[j]);
    free(first);
    free(means);
}

static struct matrix formed_gram(struct slabs *slabs, size_t size, bool centred)
{
    const bool exact =
        slabs->store->type == ELEMENT_U8 && !slabs->centring.scale && slabs->of == OF_COLUMNS;
    const struct matrix gram = matrix_cleared(size, size);
    report_detail("PCA: from the %zux%zu Gram matrix, kernel %s", size, size,
                  product_kernel_name(exact ? ELEMENT_U8 : ELEMENT_F64));
    for (size_t first = 0; first < slabs_total(slabs);
         first += exact ? slabs->stored_width : slabs->width) {
        progress_update("multiplying", first, slabs_total(slabs));
        product_add_lower(gram, exact ? slabs_stored(slabs, first) : slabs_doubles(slabs, first),
                          vectors_other(slabs->of));
    }
    product_mirror(gram);
    if (exact && centred)
        centre_exact_gram(gram);
    return gram;
}

static void apply_gram(void *context, struct matrix to, struct matrix from)
{
    struct slabs *slabs = context;
    const bool of_rows = slabs->of == OF_ROWS;
    struct matrix_buffer halfway = {0};
    matrix_fill(to, 0);
    for (size_t first = 0; first < slabs_total(slabs); first += slabs->width) {
        const struct deviations slab = slabs_deviations(slabs, first);
        const size_t width = vectors_count(slab.values, slabs->of);
        matrix_fill(matrix_buffer_shape(&halfway, from.rows, width, ELEMENT_F64), 0);
        deviations_mix(halfway.matrix, from, slab, of_rows ? TRANSPOSED : AS_IS);
        deviations_mix(to, halfway.matrix, slab, of_rows ? AS_IS : TRANSPOSED);
    }
    matrix_buffer_free(&halfway);
}

/* An eigenvector u of D D' gives the component u D, scaled to unit length. */
static void cross_to_components(struct slabs *slabs, struct eigenpairs *pairs, bool accurate)
{
    const struct matrix components = matrix_cleared(pairs->count, slabs->store->columns);
    for (size_t first = 0; first < components.columns; first += slabs->width) {
        progress_update("making components", first, components.columns);
        deviations_mix(vectors_block(components, OF_COLUMNS, first, slabs->width), pairs->vectors,
                       slabs_deviations(slabs, first), AS_IS);
    }
    for (size_t i = 0; i < components.rows; i++)
        matrix_scale(matrix_rows(components, i, 1),
                     1 / vector_norm(matrix_reals(components, i), components.columns));
    if (!accurate && components.rows)
        basis_orthonormalise(components, (struct matrix){0});
    matrix_free(pairs->vectors);
    pairs->vectors = components;
}

static void solve_directly(struct pca *model, struct slabs *slabs,
                           const struct pca_settings *settings)
{
    report_detail("PCA: the variances span too many digits for that; by SVD of the rows");
    slabs->width = slabs->stored_width = slabs_total(slabs);
    pca_solve_svd(model, slabs_doubles(slabs, 0), true, settings);
}

/* Sends the rows to disk if that makes room for `needed`; returns the bytes left beside them. */
static size_t make_room(struct store *rows, size_t needed, size_t memory)
{
    store_limit(rows, memory - size_min(memory, needed));
    return memory - store_resident(rows);
}

bool pca_solve_rows(struct pca *model, struct store *rows, const struct pca_settings *settings,
                    size_t memory)
{
    const bool wide = rows->rows <= rows->columns;
    const size_t size = wide ? rows->rows : rows->columns;
    const size_t vector_bytes = rows->columns * sizeof(double);
    make_room(rows, memory / 4, memory);
    double *remainder = describe_columns(model, rows, settings, memory / 4);
    struct slabs slabs = {.store = rows,
                          .of = wide ? OF_COLUMNS : OF_ROWS,
                          .centring = {model->mean, remainder, model->scale}};
    const size_t total = memory;
    memory -= size_min(slabs_fit(&slabs, memory / 4), memory);

    struct eigen_goal goal = pca_goal(model, settings, 0);
    const size_t count = goal.sum > 0 ? size_min(PCA_GUESSED_COUNT, goal.count) : goal.count;
    const size_t solving = eigen_least_memory(size, count);
    const size_t gram_bytes = size * (size * sizeof(double) + PRODUCT_BYTES_A_VECTOR);
    if (size_max(solving, count * (vector_bytes + size * sizeof(double))) > memory)
        fail("%zu components of %zu columns do not fit in memory; ask for fewer with -k, or raise "
             "--memory",
             count, rows->columns);

    struct eigenpairs pairs;
    const bool forms = gram_bytes + solving <= memory;
    goal.memory = make_room(rows, (forms ? gram_bytes : 0) + 4 * solving, memory);
    if (rows->spooled)
        report_detail("PCA: the rows are in a temporary file");
    if (forms) {
        const struct matrix gram = formed_gram(&slabs, size, !settings->uncentred);
        goal.memory -= gram_bytes;
        pairs = eigen_of_matrix(gram, goal);
        matrix_free(gram);
    } else {
        report_detail("PCA: by passes over the rows");
        const double cost = 2 * (double)rows->rows * (double)rows->columns;
        pairs = eigen_of_operator(
            &(struct linear_operator){size, PASS_BLOCK, cost, apply_gram, &slabs}, goal);
    }

    bool accurate = pca_keep_significant(&pairs);
    const size_t direct = svd_memory(rows->rows, rows->columns) + 2 * rows->rows * vector_bytes;
    if (!accurate && direct <= total - store_resident(rows)) {
        eigenpairs_free(pairs);
        solve_directly(model, &slabs, settings);
        accurate = true;
    } else {
        const size_t result = pairs.count * (vector_bytes + size * sizeof(double));
        if (wide && make_room(rows, result, memory) < result)
            fail("%zu components do not fit in memory; lower --variance, or raise --memory",
                 pairs.count);
        if (wide)
            cross_to_components(&slabs, &pairs, accurate);
        pca_set_components(model, pairs);
    }
    slabs_free(&slabs);
    free(remainder);
    return accurate;
}
