/* The labels that --names, --folders and --labels put before a row's own. */
#ifndef IO_LABELLER_H
#define IO_LABELLER_H

#include "io/codec.h"

enum label_origin { LABEL_FILE, LABEL_FOLDER, LABEL_LINE, LABEL_ORIGINS };

struct labeller {
    enum label_origin origins[LABEL_ORIGINS]; /* in the order of the options */
    size_t count;
    const char *class_name; /* of an own label that is to lead the others, or NULL */
    size_t leader;
    struct source *lines;
    size_t lines_read;
    size_t earlier_rows; /* in the files before this one */
    struct arena strings;
};

struct labeller labeller_open(const struct input_settings *settings);

/* Adds the label columns to a description. */
void labeller_describe(struct labeller *labeller, struct description *description,
                       struct arena *arena);

/* All the labels of the `count` rows that `decoder` read last; valid until the next call. */
const char *const *labeller_label(struct labeller *labeller, const struct decoder *decoder,
                                  size_t count, const char *const *own);

/* Call at the end of each file. After the last, lines left over are refused. */
void labeller_end_file(struct labeller *labeller, const struct decoder *decoder, bool last);

void labeller_close(struct labeller *labeller);

#endif
