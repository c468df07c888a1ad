/* gnuplot paints a character that no font has over the whole of a PNG, so we ask first. */
#ifndef PLOT_FONTS_H
#define PLOT_FONTS_H

#include <stdbool.h>
#include <stddef.h>
#include <wchar.h>

/* The fonts that come with gnuplot have all below this: Latin, Greek and Cyrillic. */
enum { FONTS_FIRST_RARE = 0x500 };

/* Whether one installed font has all of these. */
bool fonts_have(const wchar_t *characters, size_t count);

#endif
