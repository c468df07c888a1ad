#include "matrix/patches.h"

#include "base/memory.h"

#include <string.h>

/* How far apart in a row are samples that are neighbours down, across and in depth. */
struct steps {
    size_t down, across, deep;
};

enum move { MOVE_TO_ROW, MOVE_TO_IMAGE, ADD_TO_IMAGE };

struct grid patches_whole(struct shape shape)
{
    return (struct grid){shape.width,  shape.height, shape.width,
                         shape.height, shape.width,  shape.height};
}

struct grid patches_layout(struct grid grid, struct shape *shape, size_t columns)
{
    if (!grid.width)
        return patches_whole(*shape);
    if (shape->width == grid.patch_width && shape->height == grid.patch_height)
        return grid;
    if (shape->width)
        return patches_whole(*shape);
    *shape = (struct shape){.width = 1, .height = 1, .depth = columns};
    return (struct grid){grid_across(grid), grid_down(grid), 1, 1, 1, 1};
}

static struct steps steps_of(struct shape shape)
{
    switch (shape.order) {
    case ORDER_CHW:
        return (struct steps){shape.width, 1, shape.width * shape.height};
    case ORDER_WHC:
        return (struct steps){shape.depth, shape.height * shape.depth, 1};
    case ORDER_CWH:
        return (struct steps){1, shape.height, shape.width * shape.height};
    case ORDER_HWC:
        break;
    }
    return (struct steps){shape.width * shape.depth, shape.depth, 1};
}

#define INLINED static inline __attribute__((always_inline))

/* Inlined with a constant size and move, so that a sample takes one instruction. */
INLINED void move_bytes(void *in_row, void *in_image, size_t size, enum move move)
{
    if (move == ADD_TO_IMAGE)
        *(double *)in_image += *(const double *)in_row;
    else if (move == MOVE_TO_IMAGE)
        memcpy(in_image, in_row, size);
    else
        memcpy(in_row, in_image, size);
}

INLINED void move_samples(char *row, struct matrix patch, struct shape shape, size_t size,
                          enum move move)
{
    const struct steps steps = steps_of(shape);
    const bool interleaved = steps.across == shape.depth && (steps.deep == 1 || shape.depth == 1);
    for (size_t i = 0; i < shape.height; i++) {
        char *in_image = (char *)patch.data + i * patch.stride * size;
        char *line = row + i * steps.down * size;
        if (interleaved && move != ADD_TO_IMAGE && shape.width > 1) {
            move_bytes(line, in_image, patch.columns * size, move);
            continue;
        }
        for (size_t j = 0; j < shape.width; j++)
            for (size_t c = 0; c < shape.depth; c++, in_image += size)
                move_bytes(line + (j * steps.across + c * steps.deep) * size, in_image, size, move);
    }
}

INLINED void move_patches(struct matrix rows, struct matrix image, struct grid grid, size_t first,
                          enum sample_order order, enum move move)
{
    const size_t depth = image.columns / grid.width;
    const struct shape shape = {grid.patch_width, grid.patch_height, depth, order};
    const size_t across = grid_across(grid);
    size_t place = first % across;
    struct matrix band = matrix_rows(image, grid_top(grid, first), shape.height);
    for (size_t i = 0; i < rows.rows; i++, place++) {
        if (place == across) {
            place = 0;
            band = matrix_rows(image, grid_top(grid, first + i), shape.height);
        }
        const size_t left = size_min(place * grid.stride_across, grid.width - shape.width);
        const struct matrix patch = matrix_columns(band, left * depth, shape.width * depth);
        if (image.type == ELEMENT_F64 || move == ADD_TO_IMAGE)
            move_samples(matrix_row(rows, i), patch, shape, sizeof(double), move);
        else if (image.type == ELEMENT_U16)
            move_samples(matrix_row(rows, i), patch, shape, sizeof(uint16_t), move);
        else
            move_samples(matrix_row(rows, i), patch, shape, sizeof(uint8_t), move);
    }
}

void patches_cut(struct matrix rows, struct matrix image, struct grid grid, size_t first,
                 enum sample_order order)
{
    move_patches(rows, image, grid, first, order, MOVE_TO_ROW);
}

struct matrix patches_reorder(struct matrix rows, struct shape shape, enum sample_order order,
                              struct matrix_buffer *scratch)
{
    const struct matrix result = matrix_buffer_shape(scratch, rows.rows, rows.columns, rows.type);
    struct canvas canvas = {0};
    for (size_t i = 0; i < result.rows; i++) {
        canvas_lay(&canvas, &rows, shape, patches_whole(shape));
        patches_cut(matrix_rows(result, i, 1), canvas.image.matrix, canvas.grid, 0, order);
    }
    canvas_free(&canvas);
    return result;
}

static bool tiles_exactly(struct grid grid)
{
    return grid_across(grid) * grid.patch_width == grid.width &&
           grid_down(grid) * grid.patch_height == grid.height &&
           (grid.stride_across == grid.patch_width || grid_across(grid) <= 2) &&
           (grid.stride_down == grid.patch_height || grid_down(grid) <= 2);
}

/* A pixel lies under as many patches as cover its column, times as many as cover its scanline. */
static void average_overlaps(struct matrix image, struct grid grid)
{
    const size_t depth = image.columns / grid.width;
    double *over_column = allocate_zeroed(image.columns, sizeof(double));
    double *over_line = allocate_zeroed(image.rows, sizeof(double));
    for (size_t patch = 0; patch < grid_across(grid); patch++)
        for (size_t j = 0, left = grid_left(grid, patch); j < grid.patch_width * depth; j++)
            over_column[left * depth + j]++;
    for (size_t patch = 0; patch < grid_down(grid); patch++)
        for (size_t i = 0, top = grid_top(grid, patch * grid_across(grid)); i < grid.patch_height;
             i++)
            over_line[top + i]++;
    for (size_t i = 0; i < image.rows; i++)
        for (size_t j = 0; j < image.columns; j++) {
            const double layers = over_line[i] * over_column[j];
            matrix_reals(image, i)[j] /= layers > 0 ? layers : 1;
        }
    free(over_column);
    free(over_line);
}

static void begin_image(struct canvas *canvas, struct grid grid, size_t depth, enum element type)
{
    const struct shape shape = {.width = grid.width, .height = grid.height, .depth = depth};
    if (!shape_samples(shape))
        fail("an image of %s is past the limit of %d samples", shape_text(shape).text,
             MATRIX_MOST_COLUMNS);
    canvas->grid = grid;
    if (tiles_exactly(grid)) {
        matrix_buffer_shape(&canvas->image, grid.height, grid.width * depth, type);
    } else {
        matrix_buffer_free(&canvas->image);
        canvas->image.matrix = matrix_zeros(grid.height, grid.width * depth);
    }
}

bool canvas_lay(struct canvas *canvas, struct matrix *rows, struct shape shape, struct grid grid)
{
    const size_t total = grid_across(grid) * grid_down(grid);
    if (canvas->patches == 0)
        begin_image(canvas, grid, shape.depth, rows->type);
    else if (rows->type > canvas->image.matrix.type)
        matrix_buffer_append(&canvas->image,
                             matrix_view(rows->data, 0, canvas->image.matrix.columns, rows->type));

    const struct matrix image = canvas->image.matrix;
    const struct matrix laid = matrix_packed(matrix_block(*rows, 0, total - canvas->patches),
                                             image.type, &canvas->converted);
    const bool overlaps = !tiles_exactly(grid);
    if (overlaps)
        move_patches(laid, image, grid, canvas->patches, shape.order, ADD_TO_IMAGE);
    else
        move_patches(laid, image, grid, canvas->patches, shape.order, MOVE_TO_IMAGE);
    *rows = matrix_rows(*rows, laid.rows, rows->rows - laid.rows);
    canvas->patches = (canvas->patches + laid.rows) % total;
    if (canvas->patches == 0 && overlaps)
        average_overlaps(image, grid);
    return canvas->patches == 0;
}

void canvas_free(struct canvas *canvas)
{
    matrix_buffer_free(&canvas->image);
    matrix_buffer_free(&canvas->converted);
}
