#include "io/input.h"

#include "base/memory.h"
#include "io/foreign.h"
#include "io/npy/npy.h"
#include "io/pnm/pnm.h"
#include "io/text/text.h"

static void open_next(struct input *input)
{
    struct source *source = source_open(input->waiting.names[0]);
    input->waiting = operands_after(input->waiting, 1);
    if (source_peek(source, 1).size == 0)
        fail("%s: is empty", source->name);

    if (pnm_recognise(source)) {
        input->format = INPUT_PNM;
        input->decoder = pnm_decoder_open(source);
    } else if (npy_recognise(source)) {
        input->format = INPUT_NPY;
        input->decoder = npy_decoder_open(source, input->settings);
    } else {
        foreign_refuse(source);
        input->format = INPUT_TEXT;
        input->decoder = text_decoder_open(source, input->settings);
        if (input->decoder->description.scanlines && !input->settings->as_scanlines)
            input->decoder = scanline_decoder_open(input->decoder);
    }
}

struct input input_open(struct operands files, const struct input_settings *settings)
{
    static const char *const standard_input[] = {"-"};
    struct input input = {
        .waiting = files.count ? files : (struct operands){standard_input, 1},
        .settings = settings,
    };
    open_next(&input);
    return input;
}

void input_close(struct input *input)
{
    if (input->decoder) {
        struct source *source = input->decoder->source;
        input->decoder->close(input->decoder);
        source_close(source);
    }
    input->decoder = NULL;
}

bool input_advance(struct input *input)
{
    input_close(input);
    if (input->waiting.count)
        open_next(input);
    return input->decoder != NULL;
}

void input_fail(const struct decoder *decoder, size_t image, const char *format, ...)
{
    const char *name = decoder->source->name;
    va_list arguments;
    va_start(arguments, format);
    fail_at(image ? text_format("%s: image %zu", name, image) : name, format, arguments);
}
