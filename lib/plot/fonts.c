#include "plot/fonts.h"

#include "base/memory.h"
#include "plot/child.h"

bool fonts_have(const wchar_t *characters, size_t count)
{
    static char words[][10] = {"fc-list", "--quiet"};
    char *pattern = text_format(":charset=");
    for (size_t i = 0; i < count; i++) {
        char *longer = text_format("%s %x", pattern, (unsigned)characters[i]);
        free(pattern);
        pattern = longer;
    }
    const bool found = child_run((char *[]){words[0], words[1], pattern, NULL}, NULL).succeeded;
    free(pattern);
    return found;
}
