/* One part of the SVD of each plane of each sheet, as one stream of rows. */
#ifndef SVD_PART_WRITER_H
#define SVD_PART_WRITER_H

#include "io/sheet.h"
#include "io/writer.h"
#include "svd/parts.h"

/* Start from zero, with a part and a path; NULL is standard output. */
struct part_writer {
    enum svd_part part;
    const char *path;
    struct writer *writer;
    size_t columns, label_count;
};

void part_writer_put(struct part_writer *out, const struct sheet *sheet, size_t plane,
                     const struct svd *svd, size_t rank);
void part_writer_close(struct part_writer *out);

#endif
