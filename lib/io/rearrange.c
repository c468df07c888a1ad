#include "io/rearrange.h"

#include "base/memory.h"
#include "io/pile.h"

enum { BLOCK_BYTES = 128 * 1024 };

/* An order takes memory for each column: a header that claims more must first deliver them. */
enum { WIDEST_ON_TRUST = 1 << 22 };

struct run {
    const struct rearrangement *job;
    struct sheet_reader *in;
    struct sheet_writer *out;
    struct key saved;
};

const struct option_spec rearrange_options[] = {
    GROUP(read_options), GROUP(number_options), GROUP(image_options), GROUP(output_options), {0},
};

enum axis axis_for(const struct sheet *sheet, enum axis axis)
{
    if (axis != AXIS_USUAL)
        return axis;
    return sheet->is_image ? AXIS_COLUMNS : AXIS_ROWS;
}

size_t axis_length(const struct sheet *sheet, enum axis axis)
{
    const struct matrix values = sheet->rows.values;
    return axis == AXIS_ROWS || axis == AXIS_IMAGES ? values.rows
                                                    : values.columns / sheet_depth(sheet);
}

static struct key choose(struct run *run, const struct sheet *sheet)
{
    const struct key key = run->job->choose(sheet, axis_for(sheet, run->job->axis));
    if (run->job->key_path && !run->saved.first.count)
        run->saved = key_copy(key);
    if (run->job->key_path && !key_equal(key, run->saved))
        fail("%s: has another order than the first image, and --key holds only one", sheet->place);
    return key;
}

/* For each place along the axis, the item that goes there. */
static size_t *sources(const struct run *run, const struct sheet *sheet, enum axis axis,
                       struct strips strips)
{
    const size_t length = axis_length(sheet, axis);
    if (size_pieces(length, strips.width) != strips.count)
        fail("%s: has %zu %s, but the key orders %zu%s", sheet->place, length, axis_words[axis],
             strips.count, strips.width > 1 ? text_format(" strips of %zu", strips.width) : "");
    size_t *order = strips_items(strips, length);
    if (!run->job->inverse)
        return order;
    size_t *inverse = permutation_inverse(order, length);
    free(order);
    return inverse;
}

static const char *const *words_in_order(struct arena *arena, const char *const *words,
                                         const size_t *order, size_t count, size_t group)
{
    if (!words || !order || !group)
        return words;
    const char **moved = arena_allocate(arena, count * group, sizeof *moved);
    for (size_t j = 0; j < count * group; j++)
        moved[j] = words[order[j / group] * group + j % group];
    return moved;
}

/* A NULL order leaves its axis alone. Values that are not yet read are read as they are needed. */
static void write_values(const struct run *run, const struct sheet *sheet, const size_t *columns,
                         const size_t *rows)
{
    struct matrix all = sheet->rows.values;
    if (rows && !all.data)
        all = sheet_read(run->in, all.rows);
    const size_t step = size_pieces(BLOCK_BYTES, all.columns * element_size(all.type));
    struct matrix_buffer down = {0};
    struct matrix_buffer across = {0};
    for (size_t first = 0; first < all.rows; first += step) {
        const size_t count = size_min(step, all.rows - first);
        struct matrix block =
            all.data ? matrix_rows(all, first, count) : sheet_read(run->in, count);
        if (rows) {
            block = matrix_buffer_shape(&down, count, all.columns, all.type);
            permutation_take_rows(block, all, rows + first);
        }
        if (columns) {
            matrix_buffer_shape(&across, count, all.columns, block.type);
            permutation_take_columns(across.matrix, block, columns, sheet_depth(sheet));
            block = across.matrix;
        }
        sheet_write(run->out, block);
    }
    matrix_buffer_free(&down);
    matrix_buffer_free(&across);
}

static void move_within(struct run *run, struct sheet sheet)
{
    const struct key key = choose(run, &sheet);
    const struct strips of_rows = key.second.count ? key.second : key.first;
    size_t *columns = key.axis == AXIS_ROWS ? NULL : sources(run, &sheet, AXIS_COLUMNS, key.first);
    size_t *rows = key.axis == AXIS_COLUMNS ? NULL : sources(run, &sheet, AXIS_ROWS, of_rows);
    struct arena arena = {0};
    if (!sheet.is_image) {
        struct description *description = &sheet.description;
        description->names =
            words_in_order(&arena, description->names, columns, description->columns, 1);
        sheet.rows.labels = words_in_order(&arena, sheet.rows.labels, rows, sheet.rows.values.rows,
                                           description->label_count);
        if (columns) /* codes in another order are no longer their model's */
            description->record = (struct record){0};
    }
    sheet_start(run->out, &sheet);
    write_values(run, &sheet, columns, rows);
    arena_clear(&arena);
    free(columns);
    free(rows);
    key_free(key);
}

static void move_images(struct run *run)
{
    struct pile *pile = pile_read(run->in);
    const struct sheet table = pile_as_table(pile, run->job->needs_values);
    const struct key key = choose(run, &table);
    size_t *images = sources(run, &table, AXIS_IMAGES, key.first);
    for (size_t j = 0; j < table.rows.values.rows; j++)
        pile_put(run->out, pile, images[j]);
    free(images);
    key_free(key);
    pile_free(pile);
}

void rearrange(struct operands files, const struct rearrangement *job)
{
    struct run run = {job, sheet_reader_open(files, &input_settings), .out = sheet_writer_open()};
    const bool streams = !job->needs_values && job->axis != AXIS_ROWS && job->axis != AXIS_BOTH;
    if (job->axis == AXIS_IMAGES)
        move_images(&run);
    else
        for (struct sheet sheet; sheet_begin(run.in, &sheet);) {
            const struct matrix size = sheet.rows.values;
            if (!streams || size.columns > WIDEST_ON_TRUST)
                sheet.rows.values = sheet_read(run.in, size.rows);
            move_within(&run, sheet);
        }
    if (job->key_path)
        key_write(job->key_path, run.saved);
    sheet_writer_close(run.out);
    sheet_reader_close(run.in);
    key_free(run.saved);
}
