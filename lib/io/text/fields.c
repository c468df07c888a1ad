#include "io/text/fields.h"

#include "io/text/label.h"

#include <string.h>
#include <strings.h>

#define NO_BREAK_SPACE "\xc2\xa0"

bool bytes_begin(struct bytes text, const char *start)
{
    return text.size >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

bool bytes_equal(struct bytes text, const char *string)
{
    return text.size == strlen(string) && bytes_begin(text, string);
}

bool bytes_same(struct bytes a, struct bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool bytes_among(struct bytes text, const char *const *words)
{
    for (; *words; words++)
        if (text.size == strlen(*words) && strncasecmp(text.data, *words, text.size) == 0)
            return true;
    return false;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

struct bytes bytes_trimmed(struct bytes text)
{
    while (text.size && (is_blank(*text.data) || bytes_begin(text, NO_BREAK_SPACE)))
        text = bytes_after(text, is_blank(*text.data) ? 1 : 2);
    while (text.size) {
        if (is_blank(text.data[text.size - 1]))
            text.size--;
        else if (text.size > 1 && bytes_begin(bytes_after(text, text.size - 2), NO_BREAK_SPACE))
            text.size -= 2;
        else
            break;
    }
    return text;
}

static const char *closing_quote(const char *at, const char *end)
{
    while ((at = memchr(at, '"', (size_t)(end - at))) && at + 1 < end && at[1] == '"')
        at += 2;
    return at;
}

static const char *find_separator(const struct fields *fields, const char *at)
{
    const bool blanks = fields->separator == SEPARATOR_BLANKS;
    while (at < fields->end && *at != fields->separator && !(blanks && *at == '\t'))
        at++;
    return at;
}

bool fields_next(struct fields *fields, struct field *field)
{
    const bool blanks = fields->separator == SEPARATOR_BLANKS;
    const char *at = fields->at;
    const char *const end = fields->end;
    while (at < end && is_blank(*at) && (blanks || *at != fields->separator))
        at++;
    if (fields->done || (blanks && (at == end || *at == '#')))
        return false;

    const bool opens = at < end && *at == '"';
    const char *closing = opens ? closing_quote(at + 1, end) : NULL;
    const char *stop = find_separator(fields, closing ? closing : at);
    const struct bytes text = bytes_trimmed((struct bytes){at, (size_t)(stop - at)});
    *field = (struct field){.text = text, .unclosed = opens && !closing};
    if (closing && closing + 1 == text.data + text.size)
        *field = (struct field){.text = {at + 1, text.size - 2}, .quoted = true};
    else if (closing) /* A stray quote has paired with one on a later line. */
        field->unclosed = memchr(at, '\n', text.size) || memchr(at, '\r', text.size);
    fields->done = stop == end;
    fields->at = stop + !fields->done;
    return true;
}

size_t fields_count(struct bytes line, char separator)
{
    struct fields fields = fields_of(line, separator);
    size_t count = 0;
    for (struct field field; fields_next(&fields, &field);)
        count++;
    return count;
}

char *field_label(char *out, struct field field, char separator)
{
    char *end = out;
    for (size_t i = 0; i < field.text.size; i++) {
        *end++ = field.text.data[i];
        i += field.quoted && field.text.data[i] == '"';
    }
    *end = '\0';
    if (separator == SEPARATOR_BLANKS && !field.quoted)
        label_unescape(out);
    return out + (field.quoted && label_is_protected(out));
}

const char *field_name(struct arena *arena, struct field field, char separator)
{
    return field_label(arena_allocate(arena, field.text.size + 1, 1), field, separator);
}
