#include "cli/help.h"

#include "base/memory.h"
#include "cli/value.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 28, SCREEN_WIDTH = 80 };

static void print_wrapped(const char *text, int column)
{
    if (column >= HELP_COLUMN - 1) {
        putchar('\n');
        column = 0;
    }
    while (*text) {
        int length = (int)strlen(text);
        if (length > SCREEN_WIDTH - HELP_COLUMN)
            for (length = SCREEN_WIDTH - HELP_COLUMN; length > 1 && text[length] != ' ';)
                length--;
        printf("%*s%.*s\n", HELP_COLUMN - column, "", length, text);
        text += length + (text[length] == ' ');
        column = 0;
    }
}

/* The help text, with the choices and the default. */
static char *explanation(const struct option_spec *option)
{
    if (option->kind == OPTION_CHOICE) {
        int chosen;
        memcpy(&chosen, option->target, sizeof chosen);
        const char *usual = option->choices[chosen];
        char *words = value_choices(option, ", ");
        char *text = *usual ? text_format("%s: %s (default %s)", option->help, words, usual)
                            : text_format("%s: %s", option->help, words);
        free(words);
        return text;
    }
    if (option->kind == OPTION_COUNT && *(const size_t *)option->target != 0)
        return text_format("%s (default %zu)", option->help, *(const size_t *)option->target);
    if (option->kind == OPTION_REAL && *(const double *)option->target > 0)
        return text_format("%s (default %g)", option->help, *(const double *)option->target);
    return text_format("%s", option->help);
}

void help_print(const struct about *about, const struct option_spec *const *options, size_t count)
{
    printf("Usage: %s [OPTION]... %s\n%s\n\n", about->name, about->operands, about->summary);
    for (size_t i = 0; i < count; i++) {
        const struct option_spec *option = options[i];
        int column = option->letter ? printf("  -%c, ", option->letter) : printf("%6s", "");
        column += printf("--%s", option->name);
        if (option->argument)
            column += printf(" %s", option->argument);
        char *text = explanation(option);
        print_wrapped(text, column);
        free(text);
    }
    printf("\nWith no FILE, or for -, read standard input. See %s(1) and eigenpnm(7).\n",
           about->name);
}

void help_list_options(const struct option_spec *const *options, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct option_spec *option = options[i];
        char *words = option->choices ? value_choices(option, " ") : NULL;
        printf("%s;%.1s;%s;%s;%s\n", option->name, &option->letter,
               option->argument ? option->argument : "", words ? words : "", option->help);
        free(words);
    }
}
