#include "classify/softmax.h"

#include <math.h>

size_t softmax_greatest(const double *scores, size_t count)
{
    size_t greatest = 0;
    for (size_t j = 1; j < count; j++)
        greatest = scores[j] > scores[greatest] ? j : greatest;
    return greatest;
}

double softmax(double *scores, size_t count, size_t chosen)
{
    const size_t greatest = softmax_greatest(scores, count);
    const double top = scores[greatest];
    const double lag = top - scores[chosen];
    double others = 0;
    for (size_t j = 0; j < count; j++) {
        scores[j] = exp(scores[j] - top);
        others += j == greatest ? 0 : scores[j];
    }
    for (size_t j = 0; j < count; j++)
        scores[j] /= 1 + others;
    return lag + log1p(others);
}
