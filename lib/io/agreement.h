/* Keeps the parts of a stream in agreement with each other, and with a model that they meet. */
#ifndef IO_AGREEMENT_H
#define IO_AGREEMENT_H

#include "io/codec.h"

/* Start from zero. */
struct agreement {
    struct description known; /* what the model, and the parts so far, have said */
    const char *owner;        /* names the model; NULL if there is none */
    struct description first;
    bool begun, geometry_matters;
    struct arena strings;
};

void agreement_expect(struct agreement *agreement, const struct description *expected,
                      const char *owner);

/* Refuses the decoder's description unless it fits. `image` is for the message, or 0. */
void agreement_check(struct agreement *agreement, const struct decoder *decoder, size_t image);

void agreement_free(struct agreement *agreement);

#endif
