#include "io/text/fields.h"

#include "io/text/label.h"

#include <string.h>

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
    fields_pass(fields, stop);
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
