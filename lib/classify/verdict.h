/* What --classify and --score write, given the class that was predicted for each row. */
#ifndef CLASSIFY_VERDICT_H
#define CLASSIFY_VERDICT_H

#include "classify/classes.h"

enum verdict_kind { VERDICT_NONE, VERDICT_CLASSIFY, VERDICT_SCORE };

/* What the two options of `verdict_options` set. */
extern enum verdict_kind verdict_kind;
extern const struct option_spec verdict_options[];

struct verdict;

/*
 * `rows` describes the labels of the rows of `file`, and any numbers to write before the predicted
 * label. It borrows the classes, which are those of `owner`.
 */
struct verdict *verdict_open(const struct description *rows, const char *file,
                             const struct classes *classes, const char *owner);

/* Takes over `predicted`. The block's numbers are left out unless they were described. */
void verdict_put(struct verdict *verdict, struct rows block, size_t *predicted);

void verdict_close(struct verdict *verdict);

#endif
