/* The loop of the filters that move columns, rows or images, and change no value. */
#ifndef IO_REARRANGE_H
#define IO_REARRANGE_H

#include "io/key.h"
#include "io/sheet.h"

struct rearrangement {
    enum axis axis;

    /* Returns a new key. Under AXIS_IMAGES, the sheet is a table with a row for each image. */
    struct key (*choose)(const struct sheet *sheet, enum axis axis);

    bool needs_values;    /* without them, the columns of an image move a few scanlines at a time */
    bool inverse;         /* undo the key */
    const char *key_path; /* where to save it, or NULL */
};

/* The shared options that these filters take. */
extern const struct option_spec rearrange_options[];

#define AXIS_USUAL_HELP "an image's columns, a table's rows"

/* From the filter's main input to its main output. */
void rearrange(struct operands files, const struct rearrangement *job);

/* What AXIS_USUAL means for this sheet; any other axis is itself. */
enum axis axis_for(const struct sheet *sheet, enum axis axis);

/* How many items lie along an axis; for AXIS_BOTH, how many columns. */
size_t axis_length(const struct sheet *sheet, enum axis axis);

#endif
