#include "io/pile.h"

#include "base/memory.h"

struct held_image {
    struct shape shape;
    struct pixel_format pixels;
    struct matrix scanlines;
    bool as_numbers;
    bool in_table; /* the scanlines are a row of the pile's table */
    const char *place;
};

struct pile {
    struct held_image *images;
    size_t count, capacity;
    struct matrix table;
    struct arena strings;
};

struct pile *pile_read(struct sheet_reader *reader)
{
    struct pile *pile = allocate_zeroed(1, sizeof *pile);
    for (struct sheet sheet; sheet_next(reader, &sheet);) {
        if (!sheet.is_image)
            fail("%s: is a table, which has no images; give --axis rows", sheet.place);
        pile->images =
            reserve(pile->images, &pile->capacity, pile->count + 1, sizeof *pile->images);
        pile->images[pile->count++] = (struct held_image){
            .shape = sheet.description.shape,
            .pixels = sheet.description.pixels,
            .as_numbers = sheet.description.scanlines,
            .scanlines = matrix_clone(sheet.rows.values, sheet.rows.values.type),
            .place = arena_string(&pile->strings, sheet.place),
        };
    }
    return pile;
}

static enum element common_type(const struct pile *pile)
{
    const struct held_image *first = pile->images;
    enum element type = first->scanlines.type;
    for (const struct held_image *image = first; image < first + pile->count; image++) {
        if (!shape_equal(image->shape, first->shape))
            fail("%s: is %s, but the first image is %s", image->place,
                 shape_text(image->shape).text, shape_text(first->shape).text);
        if (image->pixels.maxval != first->pixels.maxval || image->scanlines.type != type)
            type = ELEMENT_F64;
    }
    return type;
}

static void fill_table(struct pile *pile)
{
    const struct held_image *first = pile->images;
    struct matrix_buffer scratch = {0};
    pile->table = matrix_new(pile->count, shape_samples(first->shape), common_type(pile));
    for (size_t i = 0; i < pile->count; i++) {
        struct held_image *image = &pile->images[i];
        const struct matrix own = image->scanlines;
        const struct matrix row =
            matrix_view(matrix_row(pile->table, i), own.rows, own.columns, pile->table.type);
        matrix_copy(row,
                    matrix_rescaled(own, image->pixels.maxval, first->pixels.maxval, &scratch));
        image->in_table = image->pixels.maxval == first->pixels.maxval;
        if (image->in_table) {
            matrix_free(own);
            image->scanlines = row;
        }
    }
    matrix_buffer_free(&scratch);
}

struct sheet pile_as_table(struct pile *pile, bool with_values)
{
    if (with_values)
        fill_table(pile);
    return (struct sheet){
        .description = {.shape = pile->images->shape, .pixels = pile->images->pixels},
        .rows = {.values = with_values ? pile->table : (struct matrix){.rows = pile->count}},
        .place = "the input",
    };
}

void pile_put(struct sheet_writer *writer, const struct pile *pile, size_t index)
{
    const struct held_image *image = &pile->images[index];
    sheet_put(writer, &(struct sheet){
                          .is_image = true,
                          .description = {.columns = shape_samples(image->shape),
                                          .shape = image->shape,
                                          .pixels = image->pixels,
                                          .scanlines = image->as_numbers},
                          .rows = {.values = image->scanlines},
                          .place = image->place,
                      });
}

void pile_free(struct pile *pile)
{
    for (size_t i = 0; i < pile->count; i++)
        if (!pile->images[i].in_table)
            matrix_free(pile->images[i].scanlines);
    free(pile->images);
    matrix_free(pile->table);
    arena_clear(&pile->strings);
    free(pile);
}
