#include "cli/value.h"

#include "base/counts.h"
#include "base/memory.h"
#include "base/number.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

bool cli_parse_pair(const char *text, void *target)
{
    size_t *pair = target;
    const size_t count = counts_parse(text, 'x', pair, 2);
    pair[1] = count == 1 ? pair[0] : pair[1];
    return count && pair[0] && pair[1];
}

char *value_choices(const struct option_spec *option, const char *separator)
{
    char *list = text_format("%s", "");
    for (const char *const *word = option->choices; *word; word++) {
        char *longer = text_format("%s%s%s", list, *list && **word ? separator : "", *word);
        free(list);
        list = longer;
    }
    return list;
}

static void store_count(const struct option_spec *option, const char *text)
{
    size_t *count = option->target;
    if (!counts_parse_one(text, count) || (double)*count < option->low ||
        (double)*count > option->high)
        fail_usage("--%s takes a whole number from %.0f to %.0f, not '%s'", option->name,
                   option->low, option->high, text);
}

static void store_real(const struct option_spec *option, const char *text)
{
    double *real = option->target;
    char ceiling[64] = "";
    if (number_parse(text, real) && *real >= option->low && *real <= option->high)
        return;
    if (option->high < DBL_MAX)
        strfromd(ceiling, sizeof ceiling, "%g", option->high);
    const bool positive = option->low == DBL_MIN;
    fail_usage("--%s takes a number %s %g%s%s, not '%s'", option->name,
               positive ? "above" : "of at least", positive ? 0 : option->low,
               *ceiling ? " and at most " : "", ceiling, text);
}

static void store_bytes(const struct option_spec *option, const char *text)
{
    static const char units[] = "KMGT";
    double amount = 0;
    const char *rest = number_read(text, strchr(text, '\0'), &amount);
    const char *unit = rest && *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    if (unit) {
        amount = ldexp(amount, 10 * (int)(unit - units + 1));
        rest++;
    }
    if (!rest || (*rest && strcasecmp(rest, "B") != 0 && strcasecmp(rest, "iB") != 0) ||
        !(amount >= 1 && amount < (double)SIZE_MAX))
        fail_usage("--%s takes a size such as 200M or 4G, not '%s'", option->name, text);
    *(size_t *)option->target = (size_t)amount;
}

static void store_choice(const struct option_spec *option, const char *text)
{
    for (int i = 0; *text && option->choices[i]; i++)
        if (strcasecmp(text, option->choices[i]) == 0) {
            memcpy(option->target, &i, sizeof i);
            return;
        }
    fail_usage("--%s takes one of %s, not '%s'", option->name, value_choices(option, ", "), text);
}

void value_store(const struct option_spec *option, const char *text)
{
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)option->target = true;
        break;
    case OPTION_MODE:
        memcpy(option->target, &option->mode, sizeof option->mode);
        break;
    case OPTION_COUNT:
        store_count(option, text);
        break;
    case OPTION_REAL:
        store_real(option, text);
        break;
    case OPTION_BYTES:
        store_bytes(option, text);
        break;
    case OPTION_CHOICE:
        store_choice(option, text);
        break;
    case OPTION_TEXT:
        *(const char **)option->target = text;
        break;
    case OPTION_CUSTOM:
        if (!option->parse(text, option->target))
            fail_usage("--%s takes %s, not '%s'", option->name, option->argument, text);
        break;
    case OPTION_END:
    case OPTION_GROUP:
        break;
    }
}
