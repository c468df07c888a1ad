#include "io/text/remnants.h"

#include "io/text/fields.h"

enum { LONGEST_FIRST_LINE = 64 };

static const char *const version_words[] = {"", "##", "eigenpnm", "matrix", "1", NULL};
static const char *const field_starts[] = {
    "columns=", "count=", "labels=", "trailing=",  "shape=", "order=", "format=",
    "maxval=",  "tuple=", "signed=", "is=",        "image=", "patch=", "stride=",
    "model=",   "skip=",  "whiten=", "scanlines=", NULL};

/* Its words may now be separated by tabs or commas. */
static struct bytes take_word(struct bytes *text)
{
    struct bytes word = {text->data, 0};
    while (word.size < text->size && !is_blank(word.data[word.size]) && word.data[word.size] != ',')
        word.size++;
    *text = bytes_after(*text, word.size + (word.size < text->size));
    return word;
}

static bool is_of_version_line(struct bytes text)
{
    if (text.size > LONGEST_FIRST_LINE)
        return false;
    while (text.size)
        if (!bytes_among(take_word(&text), version_words))
            return false;
    return true;
}

static bool begins_with_field(struct bytes text)
{
    for (const char *const *start = field_starts; *start; start++)
        if (bytes_begin(text, *start))
            return true;
    return false;
}

static bool could_be_row(struct bytes text)
{
    bool numbers = false;
    while (text.size) {
        const struct bytes word = take_word(&text);
        double value;
        if (bytes_equal(word, "#"))
            return false;
        numbers |= word.size &&
                   number_read(word.data, word.data + word.size, &value) == word.data + word.size;
    }
    return numbers;
}

void remnants_pass(struct lines *lines)
{
    struct line first;
    struct line line;
    if (!lines_next(lines, &first))
        return;
    const bool named = bytes_begin(bytes_trimmed(lines_text(lines, first)), "eigenpnm");
    if (!is_of_version_line(lines_text(lines, first)) ||
        bytes_begin(lines_text(lines, first), "#") || !lines_next(lines, &line) ||
        !(named ? bytes_begin(bytes_trimmed(lines_text(lines, line)), "rows")
                : begins_with_field(bytes_trimmed(lines_text(lines, line))))) {
        lines_rewind(lines, first);
        return;
    }
    lines->had_remnants = true;
    while (lines_next(lines, &line))
        if (could_be_row(lines_text(lines, line))) {
            lines_rewind(lines, line);
            return;
        }
}
