#include "io/text/label.h"

#include "base/memory.h"
#include "base/number.h"

#include <ctype.h>
#include <string.h>

/* The length of the UTF-8 space at `text`, or 0. numpy splits at these too. */
static size_t wide_space(const unsigned char *text)
{
    if (text[0] == 0xc2)
        return text[1] == 0x85 || text[1] == 0xa0 ? 2 : 0;
    if ((text[0] & 0xf0) != 0xe0 || (text[1] & 0xc0) != 0x80 || (text[2] & 0xc0) != 0x80)
        return 0;
    const unsigned code = (text[0] & 0xfU) << 12 | (text[1] & 0x3fU) << 6 | (text[2] & 0x3fU);
    const bool space = (code >= 0x2000 && code <= 0x200a) || code == 0x1680 || code == 0x2028 ||
                       code == 0x2029 || code == 0x202f || code == 0x205f || code == 0x3000;
    return space ? 3 : 0;
}

static bool is_escape(const char *text)
{
    return text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
}

char *label_escape(char *out, const char *label)
{
    static const char digits[] = "0123456789ABCDEF";
    if (!*label)
        return mempcpy(out, "%00", 3);
    for (size_t forced = 0; *label; label++) {
        const unsigned char c = (unsigned char)*label;
        forced = forced ? forced : wide_space((const unsigned char *)label);
        if (forced || c <= ' ' || c == 0x7f || strchr("#\"'", c) || is_escape(label)) {
            *out++ = '%';
            *out++ = digits[c >> 4];
            *out++ = digits[c & 0xf];
        } else {
            *out++ = *label;
        }
        forced -= forced > 0;
    }
    return out;
}

void label_unescape(char *word)
{
    char *out = word;
    for (; *word; word++) {
        if (is_escape(word)) {
            const char digits[] = {word[1], word[2], '\0'};
            *out = (char)strtol(digits, NULL, 16);
            out += *out != '\0';
            word += 2;
        } else {
            *out++ = *word;
        }
    }
    *out = '\0';
}

static bool is_formula(const char *label)
{
    double number;
    const char *first = label + strspn(label, " \t\r\n'");
    return *first && strchr("=+-@", *first) && !number_parse(label, &number);
}

bool label_is_protected(const char *field)
{
    return *field == '\'' && is_formula(field + 1);
}

char *label_quote_csv(char *out, const char *label)
{
    const bool formula = is_formula(label);
    if (!formula && *label && !label[strcspn(label, ",;\"#\t\r\n ")])
        return mempcpy(out, label, strlen(label));
    *out++ = '"';
    if (formula)
        *out++ = '\'';
    for (; *label; label++) {
        if (*label == '"')
            *out++ = '"';
        *out++ = *label;
    }
    *out++ = '"';
    return out;
}
