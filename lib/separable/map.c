#include "separable/map.h"

#include "base/memory.h"

/* Results are written in blocks that stay in cache, unless a product needs more to run well. */
enum { BLOCK_VALUES = 1 << 14, PRODUCT_ROWS = 256 };

void separable_load(struct separable_factor *factor)
{
    if (!factor->path)
        return;
    struct sheet sheet;
    struct sheet_reader *in =
        sheet_reader_open((struct operands){&factor->path, 1}, &no_input_settings);
    const bool found = sheet_next(in, &sheet) && sheet_depth(&sheet) == 1;
    if (found)
        factor->values = matrix_clone(sheet.rows.values, ELEMENT_F64);
    if (!found || sheet_begin(in, &sheet))
        fail("%s: is not one matrix: give a table, or one grey image", factor->path);
    sheet_reader_close(in);
}

struct origin {
    struct stage base;
    struct sheet_reader *reader;
};

static struct matrix read_origin(struct stage *base, size_t count)
{
    return sheet_read(((struct origin *)base)->reader, count);
}

static void close_origin(struct stage *base)
{
    (void)base;
}

static void check_fit(const struct separable_factor *factor, bool is_left,
                      const struct stage *stage, const char *place)
{
    const size_t wanted = is_left ? stage->height : stage->width;
    if (factor->values.columns != wanted)
        fail(
            "%s: is %zu wide and %zu high, so --%s needs %zu column%s, but %s has %zu row%s of %zu",
            place, stage->width, stage->height, is_left ? "left" : "right", wanted, plural(wanted),
            factor->path, factor->values.rows, plural(factor->values.rows), factor->values.columns);
}

static struct stage *chain(const struct separable *map, struct stage *stage, const char *place)
{
    if (map->across.count || map->down.count)
        stage = stage_convolve(stage, map->across, map->down, map->edge);
    if (map->shrink[0])
        stage = stage_shrink(stage, map->shrink[0], map->shrink[1]);
    if (map->left.path)
        check_fit(&map->left, true, stage, place);
    if (map->right.path) {
        check_fit(&map->right, false, stage, place);
        stage = stage_multiply_right(stage, map->right.values);
    }
    return map->left.path ? stage_multiply_left(stage, map->left.values) : stage;
}

/* A table keeps its labels while its rows keep their places, and its names while its columns do. */
static struct sheet result_of(const struct separable *map, const struct sheet *sheet,
                              const struct stage *stage)
{
    struct sheet result = *sheet;
    struct description *description = &result.description;
    result.rows.values = matrix_view(NULL, stage->height, stage_columns(stage), ELEMENT_F64);
    description->record = (struct record){0};
    if (sheet->is_image) {
        description->shape.width = stage->width;
        description->shape.height = stage->height;
        description->columns = shape_samples(description->shape);
        if (!description->columns)
            fail("%s: the result, %s, is too large", sheet->place,
                 shape_text(description->shape).text);
        return result;
    }
    description->columns = stage->width;
    if (map->right.path || map->shrink[0] > 1)
        description->names = NULL;
    if (map->left.path || map->shrink[1] > 1)
        description->label_count = 0;
    if (stage->width != sheet->rows.values.columns || stage->height != sheet->rows.values.rows) {
        description->shape = (struct shape){0};
        result.grids = (struct grid_runs){0};
    }
    return result;
}

void separable_apply(const struct separable *map, struct sheet_reader *in,
                     const struct sheet *sheet, struct sheet_writer *out)
{
    const size_t depth = sheet_depth(sheet);
    const struct matrix given = sheet->rows.values;
    struct origin origin = {{given.columns / depth, given.rows, depth, read_origin, close_origin},
                            in};
    struct stage *last = chain(map, &origin.base, sheet->place);
    const struct sheet result = result_of(map, sheet, last);
    const size_t step = map->left.path || map->right.path
                            ? PRODUCT_ROWS
                            : size_pieces(BLOCK_VALUES, stage_columns(last));
    sheet_start(out, &result);
    for (size_t done = 0; done < last->height; done += step)
        sheet_write(out, last->read(last, size_min(step, last->height - done)));
    last->close(last);
}
