#include "plot/quote.h"

#include "base/report.h"
#include "plot/fonts.h"

#include <limits.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { LONGEST_NAME = 32, LONGEST_TITLE = 200 };

/* The bytes of the character at `text`. One that is not UTF-8 counts as a control character. */
static size_t next_character(const char *text, wchar_t *character)
{
    const size_t length = mbrtowc(character, text, strnlen(text, MB_LEN_MAX), &(mbstate_t){0});
    if (length <= MB_LEN_MAX)
        return length;
    *character = L'\a';
    return 1;
}

/* Long text keeps its end, which is what tells file names apart. */
static const char *last_characters(const char *text, size_t most)
{
    wchar_t character;
    size_t count = 0;
    for (const char *c = text; *c; c += next_character(c, &character))
        count++;
    for (; count > most; count--)
        text += next_character(text, &character);
    return text;
}

/* gnuplot escapes neither a character reference nor the end of ]]>, which XML forbids in text. */
static bool slips_into_xml(const char *text, const char *start)
{
    return strncmp(text, "&#x", 3) == 0 || (*text == '>' && text > start && text[-1] == ']');
}

static bool can_be_drawn(const char *text)
{
    static bool noted;
    wchar_t rare[LONGEST_TITLE + 1];
    size_t count = 0;
    while (*text) {
        text += next_character(text, &rare[count]);
        count += rare[count] >= FONTS_FIRST_RARE;
    }
    if (count == 0 || fonts_have(rare, count))
        return true;
    if (!noted)
        report_note("characters that no installed font has are drawn as ?; an SVG keeps them");
    noted = true;
    return false;
}

/*
 * gnuplot runs backquotes inside double quotes, but reads escapes only after that; so all but
 * letters, digits and a few signs go in octal. A tick's label is a printf format too.
 */
void quote_text(FILE *out, const char *whole, enum quoted_as use, enum medium medium)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const char *text = last_characters(whole, use == AS_TITLE ? LONGEST_TITLE : LONGEST_NAME);
    fputs(text == whole ? "\"" : "\"...", out);
    const bool drawn = medium != MEDIUM_PNG || can_be_drawn(text);
    bool escaping = false; /* a digit would join the escape before it */
    for (wchar_t character; *text;) {
        const char *end = text + next_character(text, &character);
        const bool plain =
            character < L'\x7f' && (iswalpha((wint_t)character) || strchr(" .,-_/", *text) ||
                                    (iswdigit((wint_t)character) && !escaping));
        escaping = false;
        if (!iswprint((wint_t)character) || (!drawn && character >= FONTS_FIRST_RARE))
            fputc(iswspace((wint_t)character) ? ' ' : '?', out);
        else if (plain)
            fputc(*text, out);
        else if (*text == '%' && use == AS_TICK)
            fputs("%%", out);
        else if (medium == MEDIUM_SVG && slips_into_xml(text, whole))
            fprintf(out, "&#x%x;", (unsigned)character);
        else
            for (escaping = true; text < end; text++)
                fprintf(out, "\\%03o", (unsigned char)*text);
        text = end;
    }
    fputc('"', out);
}
