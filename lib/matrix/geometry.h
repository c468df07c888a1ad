/* How rows relate to the pictures that they came from. */
#ifndef MATRIX_GEOMETRY_H
#define MATRIX_GEOMETRY_H

#include <stdbool.h>
#include <stddef.h>

/* The axes of a vectorised picture, slowest first. In hwc, sample k is (i W + j) C + c. */
enum sample_order { ORDER_HWC, ORDER_CHW, ORDER_WHC, ORDER_CWH };
extern const char *const sample_order_names[];

/* The picture that one row is. A width of 0 means that it is none. */
struct shape {
    size_t width, height, depth;
    enum sample_order order;
};

/* Where in its image each row was cut out. A width of 0 means that rows are not parts of images. */
struct grid {
    size_t width, height;
    size_t patch_width, patch_height;
    size_t stride_across, stride_down;
};

enum image_kind { IMAGE_PGM, IMAGE_PPM, IMAGE_PBM, IMAGE_PAM };
extern const char *const image_kind_names[];

/* How samples were stored. A maxval of 0 means that the numbers have no known scale. */
struct pixel_format {
    unsigned maxval;
    enum image_kind kind;
    char tuple_type[256]; /* of a PAM */
};

/* The count of samples, or 0 if there are none or more than MATRIX_MOST_COLUMNS. */
size_t shape_samples(struct shape shape);
bool shape_equal(struct shape a, struct shape b);

/* Such as "28x28x1", with the order unless it is hwc; for messages. */
struct shape_text {
    char text[80];
};
struct shape_text shape_text(struct shape shape);

static inline struct grid grid_of_scanlines(size_t width, size_t height)
{
    return (struct grid){width, height, width, 1, width, 1};
}

/* Whether the patches lie inside the image. */
bool grid_valid(struct grid grid);
bool grid_equal(struct grid a, struct grid b);

/* Patches run left to right, then down. The last of each run sits flush with the edge. */
size_t grid_across(struct grid grid);
size_t grid_down(struct grid grid);
size_t grid_left(struct grid grid, size_t patch);
size_t grid_top(struct grid grid, size_t patch);

/* The usual format for an image of this depth: PGM, PPM, or else PAM. */
struct pixel_format pixel_format_for(size_t depth, unsigned maxval);

/* Whether the last plane is opacity. */
bool pixel_format_has_alpha(const struct pixel_format *pixels);

#endif
