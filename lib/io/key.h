/* Keys: orders, and their files. eigenpnm(5) defines the format. */
#ifndef IO_KEY_H
#define IO_KEY_H

#include "matrix/permutation.h"

/* AXIS_USUAL is the columns of an image, and the rows of a table. */
enum axis { AXIS_USUAL, AXIS_COLUMNS, AXIS_ROWS, AXIS_BOTH, AXIS_IMAGES };
extern const char *const axis_words[];

/* Under AXIS_BOTH, `first` is for the columns, and for the rows too if `second` is empty. */
struct key {
    enum axis axis;
    struct strips first, second;
};

/* A bare list of positions is a key of AXIS_USUAL. Anything but a permutation is refused. */
struct key key_read(const char *path);
void key_write(const char *path, struct key key);

struct key key_copy(struct key key);
bool key_equal(struct key a, struct key b);
void key_free(struct key key);

#endif
