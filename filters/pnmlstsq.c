#include "base/memory.h"
#include "io/reference.h"
#include "io/writer.h"
#include "linalg/least_squares.h"

#include <float.h>

static enum fit_part part;
static double ridge, tolerance;

static const struct about about = {
    .name = "pnmlstsq",
    .operands = "BASIS [FILE]...",
    .summary = "Write each image or row as a least-squares combination of the rows of BASIS.",
    .required = 1,
};

static const struct option_spec options[] = {
    MODE(0, "project", &part, FIT_PROJECTION, "write the combination, not its coefficients"),
    MODE(0, "residual", &part, FIT_RESIDUAL, "write each row less its combination"),
    REAL(0, "ridge", "L", &ridge, 0, DBL_MAX, "penalise the squared coefficients by L"),
    REAL(0, "tolerance", "F", &tolerance, 0, 1,
         "singular values up to F times the greatest count as zero"),
    GROUP(label_options),
    GROUP(read_options),
    GROUP(number_options),
    GROUP(output_options),
    {0},
};

static struct description describe(const struct description *rows, struct reference *basis)
{
    const size_t count = basis->rows.values.rows;
    struct description result = description_labelled(rows, rows);
    if (part == FIT_COEFFICIENTS) {
        const char *const *names = reference_row_names(basis);
        result = description_mapped(rows, count,
                                    names ? names : names_numbered(&basis->strings, "c", 1, count));
    }
    if (part == FIT_PROJECTION)
        result.record = rows->record;
    else
        result.is_signed = true;
    return result;
}

int main(int argc, char **argv)
{
    const struct operands operands = cli_parse(&about, options, argc, argv);
    struct reference basis = reference_load(operands.names[0]);
    const struct matrix vectors = basis.rows.values;
    struct reader *in = reader_open(operands_after(operands, 1));
    reference_expect(in, &basis.description, basis.name);
    if (!cli_given(&tolerance))
        tolerance = svd_usual_tolerance(vectors.rows, vectors.columns);
    struct least_squares fit = least_squares_begin(vectors, ridge, tolerance);
    report_detail("the basis has %zu rows, and rank %zu", vectors.rows, fit.rank);
    reader_set_block(in, least_squares_block_rows(&fit));

    const struct description result = describe(reader_description(in), &basis);
    struct writer *out = writer_open(&result);
    for (struct rows block; reader_next(in, &block);)
        writer_put(out, rows_with(block, least_squares_apply(&fit, block.values, part)));
    writer_close(out);
    reader_close(in);
    least_squares_free(&fit);
    reference_free(&basis);
    return EXIT_SUCCESS;
}
