#include "io/ending.h"

#include "base/memory.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *text;
    enum ending ending;
} endings[] = {
    {".txt", ENDING_TXT},      {".csv", ENDING_CSV},      {".npy", ENDING_NPY},
    {".pbm", ENDING_NETPBM},   {".pgm", ENDING_NETPBM},   {".ppm", ENDING_NETPBM},
    {".pnm", ENDING_NETPBM},   {".pam", ENDING_NETPBM},   {".png", ENDING_PICTURE},
    {".jpg", ENDING_PICTURE},  {".jpeg", ENDING_PICTURE}, {".tif", ENDING_PICTURE},
    {".tiff", ENDING_PICTURE}, {".gif", ENDING_PICTURE},  {".bmp", ENDING_PICTURE},
};

enum ending ending_of(const char *path)
{
    const char *text = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; text && i < COUNT_OF(endings); i++)
        if (strcasecmp(text, endings[i].text) == 0)
            return endings[i].ending;
    return ENDING_NONE;
}
