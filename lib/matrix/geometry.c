#include "matrix/geometry.h"

#include "base/memory.h"
#include "matrix/matrix.h"

#include <stdio.h>
#include <string.h>

const char *const sample_order_names[] = {"hwc", "chw", "whc", "cwh", NULL};
const char *const image_kind_names[] = {"pgm", "ppm", "pbm", "pam", NULL};

size_t shape_samples(struct shape shape)
{
    const double samples = (double)shape.width * (double)shape.height * (double)shape.depth;
    return samples <= MATRIX_MOST_COLUMNS ? (size_t)samples : 0;
}

bool shape_equal(struct shape a, struct shape b)
{
    return a.width == b.width && a.height == b.height && a.depth == b.depth && a.order == b.order;
}

struct shape_text shape_text(struct shape shape)
{
    struct shape_text result;
    const bool usual = shape.order == ORDER_HWC;
    snprintf(result.text, sizeof result.text, "%zux%zux%zu%s%s", shape.width, shape.height,
             shape.depth, usual ? "" : " in order ", usual ? "" : sample_order_names[shape.order]);
    return result;
}

bool grid_valid(struct grid grid)
{
    return shape_samples((struct shape){.width = grid.width, .height = grid.height, .depth = 1}) &&
           grid.patch_width && grid.patch_width <= grid.width && grid.stride_across &&
           grid.patch_height && grid.patch_height <= grid.height && grid.stride_down;
}

bool grid_equal(struct grid a, struct grid b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

size_t grid_across(struct grid grid)
{
    return size_pieces(grid.width - grid.patch_width, grid.stride_across) + 1;
}

size_t grid_down(struct grid grid)
{
    return size_pieces(grid.height - grid.patch_height, grid.stride_down) + 1;
}

size_t grid_left(struct grid grid, size_t patch)
{
    return size_min(patch % grid_across(grid) * grid.stride_across, grid.width - grid.patch_width);
}

size_t grid_top(struct grid grid, size_t patch)
{
    return size_min(patch / grid_across(grid) * grid.stride_down, grid.height - grid.patch_height);
}

struct pixel_format pixel_format_for(size_t depth, unsigned maxval)
{
    const enum image_kind kind = depth == 1 ? IMAGE_PGM : depth == 3 ? IMAGE_PPM : IMAGE_PAM;
    return (struct pixel_format){.maxval = maxval, .kind = kind};
}

bool pixel_format_has_alpha(const struct pixel_format *pixels)
{
    const char *suffix = strrchr(pixels->tuple_type, '_');
    return suffix && strcmp(suffix, "_ALPHA") == 0;
}
