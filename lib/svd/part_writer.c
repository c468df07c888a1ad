#include "svd/part_writer.h"

#include "base/memory.h"

static const char *const spectrum_names[] = {"plane", "rank", "sigma", "energy", "error"};
static const char *const summary_names[] = {"plane", "rank", "condition"};
static const char *const column_label[] = {"column"};

/* A table's row labels go with U, and its column names with the parts that have its columns. */
static struct description describe(enum svd_part part, const struct sheet *sheet, size_t columns)
{
    const struct description *source = &sheet->description;
    struct description description = {.columns = columns};
    if (sheet->is_image || part == PART_U)
        description = description_mapped(source, columns, NULL);
    if (!sheet->is_image && (part == PART_ROW_SPACE || part == PART_NULL)) {
        description.names = source->names;
        description.shape = source->shape;
    }
    if (source->names && (part == PART_V || part == PART_PSEUDO_INVERSE)) {
        description.label_count = 1;
        description.label_names = column_label;
    }
    if (part == PART_SPECTRUM || part == PART_SUMMARY)
        description.names = part == PART_SPECTRUM ? spectrum_names : summary_names;
    description.is_signed = part != PART_S && part != PART_SPECTRUM && part != PART_SUMMARY;
    return description;
}

static void put(struct part_writer *out, const struct sheet *sheet, size_t plane,
                const struct svd *svd, size_t rank)
{
    const struct matrix values = svd_part(svd, out->part, rank, plane);
    const struct description description = describe(out->part, sheet, values.columns);
    if (!out->writer) {
        out->writer = writer_open_file(out->path, &description);
        out->columns = description.columns;
        out->label_count = description.label_count;
        if (out->part == PART_U)
            writer_set_grids(out->writer, sheet->grids);
        if (out->part == PART_SUMMARY)
            writer_allow_infinity(out->writer);
    }
    if (description.columns != out->columns || description.label_count != out->label_count)
        fail("%s: gives rows of %zu columns, but the input before it gives %zu", sheet->place,
             description.columns, out->columns);

    const char **repeated =
        sheet->is_image ? labels_repeated(sheet->rows.labels, description.label_count, values.rows)
                        : NULL;
    const char *const *labels = sheet->is_image       ? repeated
                                : out->part == PART_U ? sheet->rows.labels
                                                      : sheet->description.names;
    writer_put(out->writer, (struct rows){.values = values, .labels = labels});
    free(repeated);
    matrix_free(values);
}

void part_writers_put(struct part_writer *outs, size_t count, const struct sheet *sheet,
                      const struct approximation *leading, const double *tolerance)
{
    const bool known = leading && outs->part != PART_NULL && outs->part != PART_LEFT_NULL;
    struct matrix_buffer scratch = {0};
    for (size_t plane = 0; plane < sheet_planes(sheet); plane++) {
        const struct matrix a = sheet_plane(sheet, plane, &scratch);
        const struct svd svd =
            known ? leading->factors[plane] : svd_of(a, svd_extent_for(outs->part, a));
        const double zero = tolerance ? *tolerance : svd_usual_tolerance(a.rows, a.columns);
        size_t rank = leading ? leading->rank : svd.count;
        if (svd_part_needs_rank(outs->part))
            rank = size_min(rank, svd_rank(&svd, zero));
        for (size_t i = 0; i < count; i++)
            put(&outs[i], sheet, plane, &svd, rank);
        if (!known)
            svd_free(svd);
    }
    matrix_buffer_free(&scratch);
}

void part_writer_close(struct part_writer *out)
{
    writer_close(out->writer);
}
