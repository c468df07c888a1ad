#include "order/predictor.h"

#include "base/memory.h"
#include "linalg/band.h"

enum { TAPS = PREDICTOR_PLANES * PREDICTOR_LAGS, SAMPLES = 8192 };

/* In squared grey levels: the noise of rounding, which no filter should try to predict. */
static const double NOISE = 0.5;

/* Tap 0 is the sample to be predicted. */
static void gather(double taps[TAPS], struct slices slices, const size_t pair[2], size_t plane,
                   size_t at, struct range range)
{
    for (size_t tap = 0; tap < TAPS; tap++) {
        const size_t back = tap / PREDICTOR_LAGS;
        const size_t place = at - size_min(at, tap % PREDICTOR_LAGS);
        taps[tap] = 0;
        if (back <= plane)
            taps[tap] = range_level(range, slices_get(slices, pair[0], plane - back, place)) -
                        range_level(range, slices_get(slices, pair[1], plane - back, place));
    }
}

struct predictor predictor_learn(struct slices slices, size_t plane, const size_t (*pairs)[2],
                                 size_t count, struct range range)
{
    const size_t length = slices_length(slices);
    const size_t step = size_pieces(count * length, SAMPLES);
    double band[TAPS - 1][TAPS - 1] = {0};
    double solution[TAPS - 1] = {0};
    for (size_t sample = 0; sample < count * length; sample += step) {
        double taps[TAPS];
        gather(taps, slices, pairs[sample / length], plane, sample % length, range);
        for (size_t i = 1; i < TAPS; i++) {
            solution[i - 1] += taps[i] * taps[0];
            band[i - 1][0] += NOISE;
            for (size_t j = i; j < TAPS; j++)
                band[i - 1][j - i] += taps[i] * taps[j];
        }
    }
    const struct matrix normal = matrix_view(band, TAPS - 1, TAPS - 1, ELEMENT_F64);
    band_factor(normal);
    band_solve(normal, matrix_view(solution, 1, TAPS - 1, ELEMENT_F64));
    struct predictor predictor = {{{1}}};
    for (size_t tap = 1; tap < TAPS; tap++)
        predictor.weights[tap / PREDICTOR_LAGS][tap % PREDICTOR_LAGS] = (float)-solution[tap - 1];
    return predictor;
}
