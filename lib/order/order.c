#include "order/order.h"

#include "base/memory.h"
#include "order/items.h"

#include <math.h>

/* Rounding in a printed table may leave this share of the greatest distance. */
static const double ASYMMETRY = 1e-3;

static struct strips order_along(const struct sheet *sheet, struct matrix values, enum axis axis,
                                 const struct order_settings *settings)
{
    const struct shape shape = sheet->description.shape;
    /* The rows of a table may be pictures too: whole ones, or the columns or lines of one. */
    const bool pictured = !sheet->is_image && axis != AXIS_COLUMNS &&
                          shape.width * shape.height > 1 && shape.order == ORDER_HWC;
    const bool frames = axis == AXIS_IMAGES || (pictured && shape.width > 1 && shape.height > 1);
    const size_t depth = frames || pictured ? shape.depth : sheet_depth(sheet);
    const enum item_source source = frames                        ? ITEMS_FRAMES
                                    : sheet->is_image || pictured ? ITEMS_SLICES
                                                                  : ITEMS_TABLE;
    if (axis != AXIS_COLUMNS)
        return items_order((struct slices){values, depth, false}, source, settings);
    const struct matrix turned = matrix_transposed(values);
    const struct matrix columns =
        matrix_view(turned.data, turned.rows / depth, turned.columns * depth, turned.type);
    const struct strips strips =
        items_order((struct slices){columns, depth, true}, source, settings);
    matrix_free(turned);
    return strips;
}

/* Orders one axis, with the other already moved by `across`. */
static struct strips order_given(const struct sheet *sheet, enum axis axis, struct strips across,
                                 const struct order_settings *settings)
{
    const struct matrix values = sheet->rows.values;
    const size_t depth = sheet_depth(sheet);
    const struct matrix moved = matrix_new(values.rows, values.columns, values.type);
    size_t *items = strips_items(across, axis == AXIS_ROWS ? values.columns / depth : values.rows);
    if (axis == AXIS_ROWS)
        permutation_take_columns(moved, values, items, depth);
    else
        permutation_take_rows(moved, values, items);
    const struct strips strips = order_along(sheet, moved, axis, settings);
    free(items);
    matrix_free(moved);
    return strips;
}

/* A picture's columns are judged better once its rows are in order, so they get a second turn. */
static struct key order_both(const struct sheet *sheet, const struct order_settings *settings)
{
    struct key key = {.axis = AXIS_BOTH};
    key.first = order_along(sheet, sheet->rows.values, AXIS_COLUMNS, settings);
    key.second = order_given(sheet, AXIS_ROWS, key.first, settings);
    if (sheet->is_image && settings->method != METHOD_SPECTRAL) {
        free(key.first.order);
        key.first = order_given(sheet, AXIS_COLUMNS, key.second, settings);
    }
    return key;
}

static void check_distances(const struct sheet *sheet)
{
    const struct matrix values = sheet->rows.values;
    if (values.rows != values.columns || sheet_depth(sheet) != 1)
        fail("%s: has %zu rows of %zu numbers, but --distances needs a square matrix", sheet->place,
             values.rows, values.columns);
    const double slack = ASYMMETRY * matrix_largest(values);
    for (size_t i = 0; i < values.rows; i++)
        for (size_t j = 0; j < values.rows; j++) {
            const double distance = matrix_get(values, i, j);
            if (fabs(distance - matrix_get(values, j, i)) > slack)
                fail("%s: row %zu, column %zu differs from row %zu, column %zu, but distances are "
                     "symmetric",
                     sheet->place, i + 1, j + 1, j + 1, i + 1);
            if (distance < matrix_get(values, i, i) - slack)
                fail("%s: row %zu is nearer to column %zu than to itself; are these similarities, "
                     "not distances?",
                     sheet->place, i + 1, j + 1);
        }
}

struct key order_sheet(const struct sheet *sheet, enum axis axis,
                       const struct order_settings *settings)
{
    const struct matrix values = sheet->rows.values;
    if (settings->distances) {
        check_distances(sheet);
        const struct slices rows = {values, 1, false};
        return (struct key){AXIS_BOTH, .first = items_order(rows, ITEMS_DISTANCES, settings)};
    }
    if (axis == AXIS_BOTH)
        return order_both(sheet, settings);
    return (struct key){axis, .first = order_along(sheet, values, axis, settings)};
}
