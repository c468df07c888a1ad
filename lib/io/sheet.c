#include "io/sheet.h"

size_t sheet_planes(const struct sheet *sheet)
{
    const size_t depth = sheet_depth(sheet);
    return depth - (depth > 1 && pixel_format_has_alpha(&sheet->description.pixels));
}

struct matrix sheet_plane(const struct sheet *sheet, size_t index, struct matrix_buffer *scratch)
{
    const struct matrix image = sheet->rows.values;
    if (sheet_depth(sheet) == 1)
        return image;
    matrix_buffer_shape(scratch, image.rows, image.columns / sheet_depth(sheet), image.type);
    matrix_take_plane(scratch->matrix, image, index);
    return scratch->matrix;
}
