#include "io/text/wide.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "io/text/fields.h"

#include <string.h>

enum { PIECE_BYTES = 16 * 1024 };

struct piece {
    struct fields fields;
    size_t count;
    double *out;
    bool good;
};

static void count_piece(void *context, size_t index)
{
    struct piece *piece = (struct piece *)context + index;
    const struct fields fields = piece->fields;
    piece->count = 1 + bytes_count((struct bytes){fields.at, (size_t)(fields.end - fields.at)},
                                   fields.separator);
}

static void read_piece(void *context, size_t index)
{
    struct piece *piece = (struct piece *)context + index;
    struct fields fields = piece->fields;
    size_t done = 0;
    while (done < piece->count && fields_take_number(&fields, piece->out + done))
        done++;
    piece->good = done == piece->count;
}

bool wide_read(struct bytes text, char separator, double *out, size_t count)
{
    struct piece *pieces = allocate(text.size / PIECE_BYTES + 1, sizeof *pieces);
    size_t piece_count = 0;
    for (size_t at = 0; at <= text.size;) {
        const size_t from = size_min(at + PIECE_BYTES, text.size);
        const char *cut = memchr(text.data + from, separator, text.size - from);
        const size_t size = (cut ? (size_t)(cut - text.data) : text.size) - at;
        pieces[piece_count++].fields = fields_of((struct bytes){text.data + at, size}, separator);
        at += size + 1;
    }
    parallel_for(piece_count, count_piece, pieces);
    size_t found = 0;
    for (size_t i = 0; i < piece_count; found += pieces[i++].count)
        pieces[i].out = out + size_min(found, count);
    bool good = found == count;
    if (good)
        parallel_for(piece_count, read_piece, pieces);
    for (size_t i = 0; good && i < piece_count; i++)
        good = pieces[i].good;
    free(pieces);
    return good;
}
