#include "classify/verdict.h"

#include "base/memory.h"
#include "io/writer.h"
#include "matrix/labels.h"

enum verdict_kind verdict_kind;

const struct option_spec verdict_options[] = {
    MODE(0, "classify", &verdict_kind, VERDICT_CLASSIFY, "write each row's predicted class"),
    MODE(0, "score", &verdict_kind, VERDICT_SCORE, "write the share of rows classed as labelled"),
    {0},
};

struct verdict {
    const struct classes *classes;
    const char *file, *owner;
    size_t label_count, columns;
    struct writer *out;
    size_t rows, right, strangers; /* a stranger's class is none of those known */
    char *first_stranger;
};

/* Each row's own labels, and then room for one more. */
static const char **labels_widened(const char *const *labels, size_t rows, size_t count)
{
    const char **widened = allocate(rows, (count + 1) * sizeof *widened);
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < count; j++)
            widened[i * (count + 1) + j] = labels[i * count + j];
    return widened;
}

struct verdict *verdict_open(const struct description *rows, const char *file,
                             const struct classes *classes, const char *owner)
{
    struct verdict *verdict = allocate(1, sizeof *verdict);
    *verdict = (struct verdict){classes, file, owner, rows->label_count, .columns = rows->columns};
    if (verdict_kind == VERDICT_SCORE && !rows->label_count)
        fail("%s: has no labels to score against; give --labels, --folders or --label-columns",
             file);
    if (verdict_kind == VERDICT_CLASSIFY) {
        const char **names = labels_widened(rows->label_names, 1, rows->label_count);
        struct description description = description_mapped(rows, rows->columns, rows->names);
        names[description.label_count++] = "predicted";
        description.label_names = names;
        description.trailing_labels = 1;
        verdict->out = writer_open(&description);
        free(names);
    }
    return verdict;
}

static void put_classes(const struct verdict *verdict, struct rows block, const size_t *predicted)
{
    const size_t count = verdict->label_count;
    const char **labels = labels_widened(block.labels, block.values.rows, count);
    for (size_t i = 0; i < block.values.rows; i++)
        labels[i * (count + 1) + count] = verdict->classes->names[predicted[i]];
    block.labels = labels;
    block.values.columns = verdict->columns;
    writer_put(verdict->out, block);
    free(labels);
}

static void tally(struct verdict *verdict, struct rows block, const size_t *predicted)
{
    const struct classes *classes = verdict->classes;
    for (size_t i = 0; i < block.values.rows; i++) {
        const char *label = block.labels[i * verdict->label_count];
        const size_t truth = labels_find(classes->names, classes->count, label);
        verdict->right += truth == predicted[i];
        if (truth == classes->count && verdict->strangers++ == 0)
            verdict->first_stranger = text_format("%s", label);
    }
    verdict->rows += block.values.rows;
}

void verdict_put(struct verdict *verdict, struct rows block, size_t *predicted)
{
    if (verdict->out)
        put_classes(verdict, block, predicted);
    else
        tally(verdict, block, predicted);
    free(predicted);
}

static void write_accuracy(const struct verdict *verdict)
{
    static const char *const names[] = {"accuracy"};
    if (verdict->strangers == verdict->rows)
        fail("%s: shares no class with %s: its first label is '%s', and classes are like '%s'",
             verdict->file, verdict->owner, verdict->first_stranger, verdict->classes->names[0]);
    if (verdict->strangers)
        report_note("%s: %zu of %zu rows count as wrong because %s lacks their class, such as '%s'",
                    verdict->file, verdict->strangers, verdict->rows, verdict->owner,
                    verdict->first_stranger);
    const double accuracy = (double)verdict->right / (double)verdict->rows;
    writer_write(&(struct description){.columns = 1, .names = names},
                 matrix_of_vector(&accuracy, 1));
}

void verdict_close(struct verdict *verdict)
{
    if (verdict->out)
        writer_close(verdict->out);
    else
        write_accuracy(verdict);
    free(verdict->first_stranger);
    free(verdict);
}
