/* Reading an option's argument into its target. */
#ifndef CLI_VALUE_H
#define CLI_VALUE_H

#include "cli/cli.h"

/* Bad usage if `text` is not what the option takes. */
void value_store(const struct option_spec *option, const char *text);

/* The words of a choice, with `separator` between them. The caller frees the result. */
char *value_choices(const struct option_spec *option, const char *separator);

#endif
