#include "metric/settings.h"

#include "base/memory.h"
#include "io/reference.h"

#include <string.h>

struct metric_list chosen_metrics = {1, {METRIC_L2}};
static const char *covariance_path, *model_path;
static double peak;

static bool is_chosen(enum metric metric)
{
    for (size_t i = 0; i < chosen_metrics.count; i++)
        if (chosen_metrics.items[i] == metric)
            return true;
    return false;
}

static bool parse_metrics(const char *text, void *target)
{
    struct metric_list *list = target;
    list->count = 0;
    do {
        const size_t length = strcspn(text, ",");
        enum metric metric = METRIC_L2;
        while (metric < METRICS && (strlen(metric_names[metric]) != length ||
                                    strncmp(text, metric_names[metric], length) != 0))
            metric++;
        if (metric == METRICS)
            fail_usage("--metric takes l2, l1, dot, cosine, mse, psnr or mahalanobis, not '%.*s'",
                       (int)length, text);
        if (is_chosen(metric))
            fail_usage("--metric names %s twice", metric_names[metric]);
        list->items[list->count++] = metric;
        text += length;
    } while (*text++);
    return true;
}

const struct option_spec metric_options[] = {
    CUSTOM(0, "metric", "NAME", &chosen_metrics, parse_metrics,
           "l2 (default), l1, dot, cosine, mse, psnr or mahalanobis"),
    PEAK_OPTION(&peak),
    TEXT(0, "covariance-file", "FILE", &covariance_path, "the covariance, for mahalanobis"),
    TEXT(0, "model", "FILE", &model_path, "a model from pnmpca-fit, in its place"),
    {0},
};

struct metric_context metric_context_open(void)
{
    struct metric_context context = {.peak = peak};
    const bool whitens = covariance_path || model_path;
    cli_exclude(&covariance_path, &model_path);
    if (whitens && !cli_given(&chosen_metrics))
        chosen_metrics.items[0] = METRIC_MAHALANOBIS;
    if (whitens != is_chosen(METRIC_MAHALANOBIS))
        fail_usage(whitens ? "--covariance-file and --model are for --metric mahalanobis"
                           : "--metric mahalanobis needs --covariance-file or --model");
    if (whitens) {
        context.whitening = allocate(1, sizeof *context.whitening);
        *context.whitening =
            model_path ? whitening_of_model(model_path) : whitening_of_covariance(covariance_path);
    }
    return context;
}

void metric_context_meet(struct metric_context *context, struct reader *first,
                         struct reader *second)
{
    const struct pca *model = context->whitening ? &context->whitening->model : NULL;
    reader_refuse_stored(first);
    if (model)
        reference_expect(first, &model->space, model->name);
    struct description space = *reader_description(first);
    if (model && !space.pixels.maxval)
        space.pixels = model->space.pixels;
    if (model && !space.shape.width)
        space.shape = model->space.shape;
    if (second)
        reference_expect(second, &space, reader_name(first));
    if (context->peak == 0)
        context->peak = space.pixels.maxval || !second ? space.pixels.maxval
                                                       : reader_description(second)->pixels.maxval;
    if (context->peak == 0 && is_chosen(METRIC_PSNR))
        fail("%s: has no maxval, so the PSNR needs --maxval", reader_name(first));
}

void metric_context_close(struct metric_context *context)
{
    if (context->whitening)
        whitening_free(context->whitening);
    free(context->whitening);
}
