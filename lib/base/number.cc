// The only C++ in the product: <charconv> is four to six times as fast as strtod and snprintf.
#include "base/number.h"

#include <charconv>
#include <cmath>
#include <cstring>

char *number_write(char *out, double value, int digits)
{
    char *const end = out + NUMBER_LONGEST;
    if (std::fabs(value) < 0x1p53 && value == static_cast<double>(static_cast<long long>(value)))
        return std::to_chars(out, end, static_cast<long long>(value)).ptr;
    if (digits != NUMBER_SHORTEST_FORM)
        return std::to_chars(out, end, value, std::chars_format::general, digits).ptr;
    return std::to_chars(out, end, value).ptr;
}

const char *number_read(const char *text, const char *end, double *value)
{
    if (end - text > 1 && text[0] == '+' && text[1] != '-')
        text++;
    const std::from_chars_result result = std::from_chars(text, end, *value);
    return result.ec == std::errc() ? result.ptr : nullptr;
}

bool number_parse(const char *string, double *value)
{
    const char *const end = string + std::strlen(string);
    return number_read(string, end, value) == end && std::isfinite(*value);
}
