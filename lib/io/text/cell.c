#include "io/text/cell.h"

#include "base/number.h"
#include "io/text/bytes.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SPELLING = 400, GROUP_DIGITS = 3, LONGEST_UNIT = 6 };

static const char *const missing_words[] = {
    "NA", "N/A", "n.a.", "#N/A", "#NA", "<NA>", "NaN",     "-NaN",  "NULL",  "None",    "\\N",
    "-",  "--",  "–",    "—",    ".",   "?",    "#DIV/0!", "#NUM!", "#REF!", "#VALUE!", NULL};
static const char *const minus_signs[] = {"-", "−", "–", NULL};
static const char *const currencies[] = {"$", "€", "£", "¥", NULL};
static const char *const spaces[] = {" ", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89", "\xa0", NULL};
static const char *const apostrophes[] = {"'", "’", NULL};

static bool take(struct bytes *text, const char *const *choices)
{
    for (; *choices; choices++)
        if (text->size && *text->data == **choices && bytes_begin(*text, *choices)) {
            *text = bytes_after(*text, strlen(*choices));
            return true;
        }
    return false;
}

static bool take_one(struct bytes *text, const char *characters)
{
    const bool found = text->size && *text->data && strchr(characters, *text->data);
    *text = bytes_after(*text, found);
    return found;
}

static size_t take_digits(struct bytes *text, char **out)
{
    size_t count = 0;
    while (count < text->size && isdigit((unsigned char)text->data[count]))
        *(*out)++ = text->data[count++];
    *text = bytes_after(*text, count);
    return count;
}

static void take_whole_part(struct bytes *text, const char *group_mark, char **out)
{
    const char *first = *out;
    const size_t leading = take_digits(text, out);
    while (leading && leading <= GROUP_DIGITS && *first != '0') {
        struct bytes rest = *text;
        char *end = *out;
        if (!(take_one(&rest, group_mark) || take(&rest, spaces) || take(&rest, apostrophes)) ||
            take_digits(&rest, &end) != GROUP_DIGITS)
            return;
        *text = rest;
        *out = end;
    }
}

static bool read_plain(const char *text, const char *end, double *value)
{
    return number_read(text, end, value) == end;
}

/* What a spreadsheet shows: groups of thousands, a currency, a percentage, (1.50) for a loss. */
static bool read_spelled(struct bytes text, bool comma, double *value)
{
    char plain[LONGEST_SPELLING + sizeof "e-2"];
    char *out = plain;
    if (text.size > LONGEST_SPELLING)
        return false;
    const bool bracket = take_one(&text, "(");
    bool negative = bracket || take(&text, minus_signs);
    if (take(&text, currencies)) {
        take(&text, spaces);
        negative = negative || take(&text, minus_signs);
    }
    if (negative)
        *out++ = '-';
    else
        take_one(&text, "+");
    take_whole_part(&text, comma ? "." : ",", &out);
    const bool fraction = take_one(&text, comma ? "," : ".");
    if (fraction) {
        *out++ = '.';
        if (!take_digits(&text, &out))
            return false;
    }
    /* Fortran writes 1.5D+03. */
    if (take_one(&text, fraction ? "eEdD" : "eE")) {
        *out++ = 'e';
        if (take(&text, minus_signs))
            *out++ = '-';
        else
            take_one(&text, "+");
        take_digits(&text, &out);
    }
    take(&text, spaces);
    if (take_one(&text, "%"))
        out = mempcpy(out, "e-2", strlen("e-2"));
    else
        take(&text, currencies);
    return (!bracket || take_one(&text, ")")) && text.size == 0 && read_plain(plain, out, value);
}

/* Whole numbers are left out: 10 mg, 2nd and 4x are good labels. */
static bool is_measure(struct bytes text)
{
    char digits[LONGEST_SPELLING];
    char *out = digits;
    take(&text, minus_signs);
    if (!take_digits(&text, &out) || !take_one(&text, ".,") || !take_digits(&text, &out))
        return false;
    take(&text, spaces);
    for (size_t i = 0; i < text.size; i++)
        if (!isalpha((unsigned char)text.data[i]) && text.data[i] != '/' && isascii(text.data[i]))
            return false;
    return text.size && text.size <= LONGEST_UNIT;
}

/* A number but for a letter that looks like a digit, or for the punctuation of a printed list.
 * R numbers its rows as [1]. */
static bool is_mistyped(struct bytes text)
{
    char mended[LONGEST_SPELLING] = "";
    double value;
    if (text.size > 2 && text.data[0] == '[' && text.data[text.size - 1] == ']')
        return false;
    while (take_one(&text, "([{"))
        continue;
    while (text.size && strspn((const char[]){text.data[text.size - 1], '\0'}, ")]};,-\r\n"))
        text.size--;
    if (text.size == 0 || !isdigit((unsigned char)text.data[text.size > 1 && *text.data == '-']))
        return false;
    for (size_t i = 0; i < text.size; i++)
        mended[i] = (char)(text.data[i] && strchr("Ool", text.data[i]) ? '0' : text.data[i]);
    return read_plain(mended, mended + text.size, &value);
}

/* What is too small for a double is zero, as everywhere else. number_read refuses that too. */
static enum cell read_other(struct bytes text, double *value)
{
    char copy[LONGEST_SPELLING + 1] = "";
    char *end;
    if (text.size > LONGEST_SPELLING)
        return CELL_TEXT;
    *value = strtod(memcpy(copy, text.data, text.size), &end);
    if (end == copy + text.size && strspn(copy, "0123456789+-.eE") == text.size)
        return isfinite(*value) ? CELL_NUMBER : CELL_INFINITE;
    if (is_measure(text))
        return CELL_MEASURE;
    return is_mistyped(text) ? CELL_MISTYPED : CELL_TEXT;
}

enum cell cell_read(struct bytes text, enum decimal_mark mark, double *value)
{
    text = bytes_trimmed(text);
    if (text.size == 0)
        return CELL_EMPTY;
    const bool point = mark == MARK_COMMA && memchr(text.data, '.', text.size);
    if (!point && read_plain(text.data, text.data + text.size, value))
        return isfinite(*value) ? CELL_NUMBER : isnan(*value) ? CELL_MISSING : CELL_INFINITE;
    if (mark == MARK_COMMA && read_spelled(text, true, value))
        return CELL_NUMBER;
    if (bytes_among(text, missing_words))
        return CELL_MISSING;

    double with_comma;
    const bool by_point = read_spelled(text, false, value);
    const bool by_comma = read_spelled(text, true, &with_comma);
    if (!by_point && !by_comma)
        return read_other(text, value);
    if (mark != MARK_UNKNOWN)
        return mark == MARK_POINT && by_point ? CELL_NUMBER : CELL_MISTYPED;
    if (!by_point)
        *value = with_comma;
    const bool differ = by_comma && *value != with_comma;
    return differ && memchr(text.data, ',', text.size) ? CELL_AMBIGUOUS : CELL_NUMBER;
}
