#include "io/npy/header.h"

#include "base/memory.h"

#include <string.h>

/* Sides below this are too short to suggest a picture. */
enum { LEAST_SIDE = 8 };

static bool suggests_planes(size_t size)
{
    return size == 1 || size == 3 || size == 4;
}

/* A letter of "nhwc" for each axis. */
static const char *letters_of(const struct npy_header *header, enum npy_layout layout,
                              const char *file)
{
    static const char *const tables[] = {"", "w", "nw"};
    static const char *const layouts[] = {NULL, "nhw", "hwc", "nhwc", "nchw"};
    const size_t *sizes = header->sizes;
    if (header->axes < COUNT_OF(tables))
        return tables[header->axes];
    if (layout == LAYOUT_NCHW && header->axes == 3)
        return "chw";
    if (layout != LAYOUT_AUTO && strlen(layouts[layout]) != header->axes)
        fail("%s: has %zu axes, which is not --layout %s", file, header->axes, layouts[layout]);
    if (layout != LAYOUT_AUTO)
        return layouts[layout];
    if (header->axes == 3 && suggests_planes(sizes[2]) && sizes[1] >= LEAST_SIDE && sizes[0] > 4)
        fail("%s: is %zux%zux%zu; give --layout hwc if it is one image, or --layout nhw if it is "
             "a stack of grey images",
             file, sizes[0], sizes[1], sizes[2]);
    if (header->axes == 4 && suggests_planes(sizes[1]) && sizes[3] > 4 && sizes[2] > 4)
        fail("%s: is %zux%zux%zux%zu; give --layout nchw if its planes come first, or --layout "
             "nhwc if they come last",
             file, sizes[0], sizes[1], sizes[2], sizes[3]);
    return header->axes == 3 ? "nhw" : "nhwc";
}

struct npy_axes npy_axes_of(const struct npy_header *header, enum npy_layout layout,
                            const char *file)
{
    const char *letters = letters_of(header, layout, file);
    struct npy_axes axes = {.images = header->axes > 2, .sizes = {1, 1, 1, 1}, .in_order = true};
    size_t items = 1;
    for (size_t i = 0; i < header->axes; i++) {
        const size_t from = header->fortran_order ? i : header->axes - 1 - i;
        const size_t axis = strcspn("nhwc", (const char[]){letters[from], '\0'});
        if (header->sizes[from] > PTRDIFF_MAX / header->type.size / items)
            fail("%s: claims more numbers than a file can hold", file);
        axes.sizes[axis] = header->sizes[from];
        axes.steps[axis] = items;
        items *= header->sizes[from];
    }
    if (items / axes.sizes[NPY_ROW] > MATRIX_MOST_COLUMNS)
        fail("%s: has rows of %zu numbers; the limit is %d", file, items / axes.sizes[NPY_ROW],
             MATRIX_MOST_COLUMNS);
    for (size_t axis = NPY_MOST_AXES, step = 1; axis-- > 0; step *= axes.sizes[axis])
        axes.in_order &= axes.sizes[axis] == 1 || axes.steps[axis] == step;
    return axes;
}
