#include "io/pnm/netpbm.h"

#include "base/memory.h"
#include "io/input.h"

#include <netpbm/pam.h>
#include <stdio_ext.h>
#include <string.h>

/* The library reads a FILE, so this one draws on whichever source is lent to it. */
static struct loan {
    const struct decoder *decoder;
    size_t image;
    bool pad; /* supply the newline that typed images often lack, and the library needs */
} loan;

static ssize_t give_bytes(void *cookie, char *to, size_t most)
{
    (void)cookie;
    const struct bytes ahead = source_peek(loan.decoder->source, 1);
    const size_t count = size_min(ahead.size, most);
    if (count == 0 && loan.pad) {
        loan.pad = false;
        *to = '\n';
        return 1;
    }
    memcpy(to, ahead.data, count);
    source_skip(loan.decoder->source, count);
    return (ssize_t)count;
}

/* fflush calls this to give back what the FILE read ahead. */
static int take_back(void *cookie, off64_t *offset, int whence)
{
    (void)cookie;
    (void)whence;
    source_unskip(loan.decoder->source, (size_t) - *offset);
    *offset = 0;
    return 0;
}

static void on_error(const char *message)
{
    const bool ended = source_peek(loan.decoder->source, 1).size == 0 &&
                       (strstr(message, "EOF") || strcasestr(message, "end of file"));
    input_fail(loan.decoder, loan.image, "%s", ended ? "ends early" : message);
}

static FILE *lend(struct loan terms)
{
    static FILE *file;
    if (!file) {
        pm_init(report_program(), 0);
        pm_setusererrormsgfn(on_error);
        file = fopencookie(NULL, "r", (cookie_io_functions_t){give_bytes, NULL, take_back, NULL});
        if (!file)
            fail("out of memory");
        __fsetlocking(file, FSETLOCKING_BYCALLER);
    }
    loan = terms;
    clearerr(file);
    return file;
}

static enum image_kind kind_of(int magic)
{
    switch (PAM_FORMAT_TYPE(magic)) {
    case PBM_TYPE:
        return IMAGE_PBM;
    case PGM_TYPE:
        return IMAGE_PGM;
    case PPM_TYPE:
        return IMAGE_PPM;
    default:
        return IMAGE_PAM;
    }
}

struct pnm_header netpbm_read_header(const struct decoder *decoder, size_t image)
{
    struct pam pam = {0};
    FILE *file = lend((struct loan){decoder, image, false});
    /* Later members cost system calls. PAM_STRUCT_SIZE would go through a null pointer. */
    pnm_readpaminit(file, &pam, (int)(offsetof(struct pam, tuple_type) + sizeof pam.tuple_type));
    fflush(file);

    struct pnm_header header = {
        .shape = {.width = (size_t)pam.width, .height = (size_t)pam.height, .depth = pam.depth},
        .pixels = {.maxval = (unsigned)pam.maxval, .kind = kind_of(pam.format)},
        .magic = pam.format,
        .parsed =
            pam.format != RPGM_FORMAT && pam.format != RPPM_FORMAT && pam.format != PAM_FORMAT,
    };
    if (header.pixels.kind == IMAGE_PAM)
        snprintf(header.pixels.tuple_type, sizeof header.pixels.tuple_type, "%s", pam.tuple_type);
    return header;
}

void netpbm_read_scanlines(const struct decoder *decoder, size_t image,
                           const struct pnm_header *header, struct matrix scanlines)
{
    const int count = (int)scanlines.columns;
    const bool bilevel = header->pixels.kind == IMAGE_PBM;
    gray *samples = bilevel ? NULL : allocate(scanlines.columns, sizeof *samples);
    FILE *file = lend((struct loan){decoder, image, !bilevel});
    for (size_t i = 0; i < scanlines.rows; i++) {
        uint8_t *bytes = matrix_row(scanlines, i);
        uint16_t *words = matrix_row(scanlines, i);
        if (bilevel)
            pbm_readpbmrow(file, bytes, count, header->magic);
        else /* A plain colour scanline reads as a grey one three times as long. */
            pgm_readpgmrow(file, samples, count, header->pixels.maxval, PGM_FORMAT);
        for (size_t j = 0; j < scanlines.columns; j++)
            if (bilevel)
                bytes[j] = bytes[j] == PBM_WHITE;
            else if (scanlines.type == ELEMENT_U8)
                bytes[j] = (uint8_t)samples[j];
            else
                words[j] = (uint16_t)samples[j];
    }
    fflush(file);
    free(samples);
}
