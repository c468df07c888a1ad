#include "pca/fit.h"

#include "base/memory.h"
#include "linalg/product.h"
#include "pca/partial.h"
#include "pca/solve.h"

/* Real rows are judged on a sample of at least this size, and twice as many rows as columns. */
enum { SAMPLE_BYTES = 4 * MEBIBYTE };

/* Rows this many times more varied than the sample void what it showed. */
static const double SAMPLE_TRUST = 100;

static bool fits(const struct pca_fit *fit, enum scatter_form form)
{
    return pca_scatter_memory(fit->model.space.columns, form, &fit->settings) <= fit->memory;
}

struct pca_fit pca_fit_begin(const struct description *rows, const struct pca_settings *settings)
{
    const size_t columns = rows->columns;
    if (settings->partial && columns > PCA_WIDEST_PARTIAL)
        fail("a partial fit holds a square of %zu x %zu numbers; the limit is %d columns, so fit "
             "wider rows in one go",
             columns, columns, PCA_WIDEST_PARTIAL);
    if (settings->count > columns)
        fail("cannot keep %zu components: at most %zu exist in rows of that width", settings->count,
             columns);
    struct pca_fit fit = {.settings = *settings, .memory = pca_usable_memory(settings, columns)};
    pca_set_space(&fit.model, rows);
    const size_t needed = pca_scatter_memory(columns, SCATTER_CENTRED, settings);
    fit.scatter_fits = needed <= fit.memory;
    fit.kept.budget = fit.memory / 4 * 3;
    if (settings->partial && !fit.scatter_fits)
        fail("a partial fit of %zu columns needs %zu MiB, and the limit of memory leaves %zu",
             columns, size_pieces(needed, MEBIBYTE), fit.memory / MEBIBYTE);
    /* Whoever merges may ask for any component, so a partial fit keeps them all accurate. */
    if (settings->partial)
        fit.scatter = scatter_new(columns, SCATTER_FACTORED);
    fit.streaming = settings->partial;
    return fit;
}

size_t pca_fit_block_rows(const struct pca_fit *fit)
{
    const size_t columns = fit->model.space.columns;
    const bool exact = fit->streaming ? fit->scatter.form == SCATTER_EXACT && fit->scatter.count
                                      : fit->kept.rows && fit->kept.type == ELEMENT_U8;
    /* Whole numbers that are not samples come as doubles, and are narrowed here. */
    const enum element type = exact && !fit->narrowed.capacity ? ELEMENT_U8 : ELEMENT_F64;
    return fit->streaming ? scatter_block_rows(columns, type) : matrix_block_rows(columns, type);
}

static struct scatter scatter_of_kept(struct pca_fit *fit, enum scatter_form form)
{
    const struct store *kept = &fit->kept;
    const size_t step = scatter_block_rows(kept->columns, kept->type);
    struct scatter scatter = scatter_new(kept->columns, form);
    struct matrix_buffer scratch = {0};
    for (size_t first = 0; first < kept->rows; first += step)
        scatter_add(&scatter, store_rows(kept, first, step, &scratch));
    matrix_buffer_free(&scratch);
    return scatter;
}

/* Fills in the model's numbers from a scatter of the kept rows, which it takes over. */
static bool quick_fit_is_accurate(struct pca_fit *fit, struct scatter scatter)
{
    const bool accurate = pca_solve_scatter(&fit->model, &scatter, &fit->settings,
                                            fit->memory - store_resident(&fit->kept));
    scatter_free(&scatter);
    return accurate;
}

static void make_room_for_scatter(struct pca_fit *fit)
{
    const enum scatter_form form = fits(fit, SCATTER_FACTORED) ? SCATTER_FACTORED : SCATTER_CENTRED;
    store_limit(&fit->kept,
                fit->memory - pca_scatter_memory(fit->kept.columns, form, &fit->settings));
}

static void begin_streaming(struct pca_fit *fit, enum scatter_form form)
{
    fit->scatter = scatter_of_kept(fit, form);
    fit->streaming = true;
    store_free(&fit->kept);
}

/*
 * Summing products squares the condition number, and QR is four times as slow. So real rows are
 * summed only if a fit to the sample shows that the components which are wanted survive it.
 */
static void judge_and_stream(struct pca_fit *fit)
{
    make_room_for_scatter(fit);
    const enum scatter_form safest =
        fits(fit, SCATTER_FACTORED) ? SCATTER_FACTORED : SCATTER_CENTRED;
    if (fit->kept.type == ELEMENT_U8 || safest == SCATTER_CENTRED) {
        begin_streaming(fit, safest);
        return;
    }
    fit->scatter = scatter_of_kept(fit, SCATTER_CENTRED);
    if (quick_fit_is_accurate(fit, scatter_clone(&fit->scatter))) {
        scatter_trust(&fit->scatter, SAMPLE_TRUST);
        fit->streaming = true;
        store_free(&fit->kept);
    } else {
        scatter_free(&fit->scatter);
        begin_streaming(fit, SCATTER_FACTORED);
    }
    pca_clear_numbers(&fit->model);
}

void pca_fit_add(struct pca_fit *fit, struct rows block)
{
    struct matrix values = block.values;
    const struct store *kept = &fit->kept;
    fit->model.of_whole_images &= !block.grid.width;
    const bool exact =
        fit->streaming ? fit->scatter.form == SCATTER_EXACT : kept->type == ELEMENT_U8;
    if (exact)
        values = matrix_narrowed(values, &fit->narrowed);
    if (fit->streaming) {
        scatter_add(&fit->scatter, values);
        return;
    }
    store_append(&fit->kept, values);
    const size_t sample =
        size_max(2 * kept->columns, SAMPLE_BYTES / sizeof(double) / kept->columns);
    if (fit->scatter_fits && kept->rows > (kept->type == ELEMENT_U8 ? kept->columns : sample))
        judge_and_stream(fit);
}

/* Returns whether the small components are as accurate as the data allows. */
static bool solve(struct pca_fit *fit)
{
    if (!fit->streaming && !(fit->scatter_fits && fit->kept.rows > fit->kept.columns))
        return pca_solve_rows(&fit->model, &fit->kept, &fit->settings, fit->memory);
    if (!fit->streaming) {
        make_room_for_scatter(fit);
        const bool accurate = quick_fit_is_accurate(fit, scatter_of_kept(fit, SCATTER_CENTRED));
        if (accurate || !fits(fit, SCATTER_FACTORED)) {
            report_detail("PCA: from the covariance matrix, in doubles");
            return accurate;
        }
        pca_clear_numbers(&fit->model);
        begin_streaming(fit, SCATTER_FACTORED);
    }
    const enum scatter_form form = fit->scatter.form;
    if (form == SCATTER_FACTORED && !fits(fit, form))
        fail("solving this fit takes %zu MiB, and the limit of memory leaves %zu",
             pca_scatter_memory(fit->scatter.columns, form, &fit->settings) / MEBIBYTE,
             fit->memory / MEBIBYTE);
    if (form == SCATTER_EXACT)
        report_detail("PCA: from the exact covariance matrix, kernel %s",
                      product_kernel_name(ELEMENT_U8));
    else
        report_detail("PCA: from %s, in doubles",
                      form == SCATTER_CENTRED ? "the covariance matrix" : "a QR factor");
    return pca_solve_scatter(&fit->model, &fit->scatter, &fit->settings, fit->memory) ||
           fits(fit, SCATTER_FACTORED) || form == SCATTER_EXACT;
}

void pca_fit_finish(struct pca_fit *fit, const char *path)
{
    if (fit->settings.partial) {
        pca_partial_save(fit, path);
    } else {
        if (!solve(fit))
            report_note("variances below 1e-5 of the first have fewer correct digits: the slower "
                        "route that keeps them needs more memory");
        pca_check_count(&fit->model, &fit->settings);
    }
    store_free(&fit->kept);
    scatter_free(&fit->scatter);
    matrix_buffer_free(&fit->narrowed);
    if (!fit->settings.partial)
        pca_save(&fit->model, path);
    pca_free(&fit->model);
}
