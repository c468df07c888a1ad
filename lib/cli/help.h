/* What a filter says about itself, on standard output. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/cli.h"

void help_print(const struct about *about, const struct option_spec *const *options, size_t count);

/* For shell completion: a line an option, as name;letter;argument;choices;help. */
void help_list_options(const struct option_spec *const *options, size_t count);

#endif
