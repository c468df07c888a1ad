#include "matrix/pair.h"

#include "base/memory.h"

enum { PIECE = 1024 };

static const double *piece_of(struct matrix m, size_t row, size_t first, size_t count,
                              double *scratch)
{
    if (m.type == ELEMENT_F64)
        return matrix_reals(m, row) + first;
    matrix_subtract(matrix_of_vector(scratch, count),
                    matrix_columns(matrix_rows(m, row, 1), first, count), NULL);
    return scratch;
}

double pair_sum(enum pair_term term, struct matrix a, size_t i, struct matrix b, size_t j)
{
    if (a.type == ELEMENT_U8 && b.type == ELEMENT_U8)
        return (double)pair_sum_u8(term, matrix_row(a, i), matrix_row(b, j), a.columns);
    double scratch[2][PIECE];
    double sum = 0;
    for (size_t first = 0; first < a.columns; first += PIECE) {
        const size_t count = size_min(a.columns - first, PIECE);
        sum += pair_sum_f64(term, piece_of(a, i, first, count, scratch[0]),
                            piece_of(b, j, first, count, scratch[1]), count);
    }
    return sum;
}
