#include "io/foreign.h"

#include "base/memory.h"

#include <string.h>

#define SIGNATURE(offset, bytes) (offset), sizeof(bytes) - 1, (bytes)

enum { LONGEST_SIGNATURE = 16 };

static const struct {
    size_t offset, length;
    const char *bytes, *format, *cure;
} foreigners[] = {
    {SIGNATURE(0, "\x89PNG"), "a PNG image", "convert it with pngtopam"},
    {SIGNATURE(0, "\xff\xd8\xff"), "a JPEG image", "convert it with jpegtopnm"},
    {SIGNATURE(0, "GIF87a"), "a GIF image", "convert it with giftopnm"},
    {SIGNATURE(0, "GIF89a"), "a GIF image", "convert it with giftopnm"},
    {SIGNATURE(0, "II*\0"), "a TIFF image", "convert it with tifftopnm"},
    {SIGNATURE(0, "MM\0*"), "a TIFF image", "convert it with tifftopnm"},
    {SIGNATURE(8, "WEBPVP8"), "a WebP image", "convert it with dwebp -pam"},
    {SIGNATURE(0, "PF\n"), "a PFM image", "convert it with pfmtopam"},
    {SIGNATURE(0, "Pf\n"), "a PFM image", "convert it with pfmtopam"},
    {SIGNATURE(3, "\x18"
                  "ftyp"),
     "a video", "convert it with ffmpeg -i FILE -f image2pipe -c:v ppm -"},
    {SIGNATURE(2, "\0 ftyp"), "a video", "convert it with ffmpeg -i FILE -f image2pipe -c:v ppm -"},
    {SIGNATURE(0, "\x1f\x8b"), "a gzip file", "unpack it with zcat"},
    {SIGNATURE(4, "1AY&SY"), "a bzip2 file", "unpack it with bzcat"},
    {SIGNATURE(0, "\xfd"
                  "7zXZ"),
     "an xz file", "unpack it with xzcat"},
    {SIGNATURE(0, "\x28\xb5\x2f\xfd"), "a zstd file", "unpack it with zstdcat"},
    {SIGNATURE(0, "PK\3\4"), "a zip file (.npz, .xlsx or .ods)",
     "unpack an array with unzip -p, or save a spreadsheet as CSV"},
    {SIGNATURE(0, "\xd0\xcf\x11\xe0"), "an Excel workbook", "save it as CSV"},
    {SIGNATURE(0, "\xff\xfe"), "UTF-16 text", "convert it with iconv -f UTF-16 -t UTF-8"},
    {SIGNATURE(0, "\xfe\xff"), "UTF-16 text", "convert it with iconv -f UTF-16 -t UTF-8"},
    {SIGNATURE(0, "\x89HDF"), "an HDF5 file", "save its array with numpy.save"},
    {SIGNATURE(0, "MATLAB 5.0"), "a MAT-file", "save its matrix with writematrix"},
    {SIGNATURE(0, "PAR1\x15"), "a Parquet file", "save it as CSV"},
    {SIGNATURE(0, "%PDF-"), "a PDF file", "convert it with pdftoppm"},
};

void foreign_refuse(struct source *source)
{
    const struct bytes start = source_peek(source, LONGEST_SIGNATURE);
    for (size_t i = 0; i < COUNT_OF(foreigners); i++)
        if (start.size >= foreigners[i].offset + foreigners[i].length &&
            !memcmp(start.data + foreigners[i].offset, foreigners[i].bytes, foreigners[i].length))
            fail("%s: is %s; %s", source->name, foreigners[i].format, foreigners[i].cure);
    /* BMP's signature is two letters, with which a table may begin too. */
    if (start.size >= LONGEST_SIGNATURE && !memcmp(start.data, "BM", 2) && !start.data[6])
        fail("%s: is a BMP image; convert it with bmptopnm", source->name);
}
