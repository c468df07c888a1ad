/* One part of the SVD of each plane of each sheet, as one stream of rows. */
#ifndef SVD_PART_WRITER_H
#define SVD_PART_WRITER_H

#include "io/writer.h"
#include "svd/approximation.h"
#include "svd/parts.h"

/* Start from zero, with a part and a path; NULL is standard output. */
struct part_writer {
    enum svd_part part;
    const char *path;
    struct writer *writer;
    size_t columns, label_count;
};

/*
 * Writes the parts of the sheet, or of its approximation `leading`; the first writer's part decides
 * what is computed. A NULL `tolerance` is the usual one.
 */
void part_writers_put(struct part_writer *outs, size_t count, const struct sheet *sheet,
                      const struct approximation *leading, const double *tolerance);
void part_writer_close(struct part_writer *out);

#endif
