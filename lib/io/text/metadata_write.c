#include "io/text/metadata.h"

#include "base/memory.h"
#include "io/text/label.h"

#include <string.h>

static void write_word(struct sink *sink, const char *before, const char *word)
{
    char *escaped = allocate(label_longest(strlen(word)), 1);
    const char *end = label_escape(escaped, word);
    sink_print(sink, "%s", before);
    for (const char *c = escaped; c < end; c++)
        sink_write(sink, *c == ',' ? "%2C" : c, *c == ',' ? 3 : 1);
    free(escaped);
}

void metadata_write(struct sink *sink, const struct description *description)
{
    const struct shape shape = description->shape;
    const struct pixel_format *pixels = &description->pixels;
    const struct record *record = &description->record;
    sink_print(sink, "## eigenpnm matrix 1\n## rows columns=%zu", description->columns);
    if (description->declared_rows)
        sink_print(sink, " count=%zu", description->declared_rows);
    for (size_t i = 0; i < description->label_count; i++)
        write_word(sink, i ? "," : " labels=", description->label_names[i]);
    if (description->trailing_labels)
        sink_print(sink, " trailing=%zu", description->trailing_labels);
    if (shape.width)
        sink_print(sink, " shape=%zux%zux%zu order=%s", shape.width, shape.height, shape.depth,
                   sample_order_names[shape.order]);
    if (pixels->maxval)
        sink_print(sink, " format=%s maxval=%u", image_kind_names[pixels->kind], pixels->maxval);
    if (*pixels->tuple_type)
        write_word(sink, " tuple=", pixels->tuple_type);
    /* awk's $4 leaves "1" of the line above. A fourth word here shows that it is no row. */
    if (description->is_signed || !(shape.width || description->label_count))
        sink_print(sink, " signed=%s", description->is_signed ? "yes" : "no");
    if (description->scanlines)
        sink_print(sink, " scanlines=yes");
    if (*record->kind)
        sink_print(sink, " is=%s", record->kind);
    for (size_t i = 0; i < record->count; i++)
        sink_print(sink, " %s=%s", record->fields[i].name, record->fields[i].value);
    sink_print(sink, "\n");
}

void metadata_write_grid(struct sink *sink, struct grid grid)
{
    if (grid.width)
        sink_print(sink, "## grid image=%zux%zu patch=%zux%zu stride=%zux%zu\n", grid.width,
                   grid.height, grid.patch_width, grid.patch_height, grid.stride_across,
                   grid.stride_down);
    else
        sink_print(sink, "## grid none\n");
}
