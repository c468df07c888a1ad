/* Runs one parser under libFuzzer. A refusal is a good outcome, and ends only that input. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include <stddef.h>

/* Each target defines this. The file's size picks among options. It aborts on a broken promise. */
void fuzz_file(const char *path, size_t size);

#endif
