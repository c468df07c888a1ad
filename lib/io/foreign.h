/* Formats that people try and we do not read. */
#ifndef IO_FOREIGN_H
#define IO_FOREIGN_H

#include "io/source.h"

/* If the source is in one, fails with its name and the command that converts it. */
void foreign_refuse(struct source *source);

#endif
