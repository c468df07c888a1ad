#include "io/npy/header.h"

#include "base/memory.h"
#include "io/npy/npy.h"

#include <ctype.h>
#include <string.h>

enum { VERSION_AT = 6, LENGTH_AT = 8, LAST_VERSION = 3, LONGEST_HEADER = MEBIBYTE };

/* The header is a Python dictionary of three keys, in any order. */
struct parser {
    const char *file;
    char *at;
};

static void require(const struct parser *parser, bool good)
{
    if (!good)
        fail("%s: has a damaged .npy header, or its writer did not finish", parser->file);
}

static bool take(struct parser *parser, const char *token)
{
    parser->at += strspn(parser->at, " \t\r\n");
    const bool found = strncmp(parser->at, token, strlen(token)) == 0;
    parser->at += found ? strlen(token) : 0;
    return found;
}

static const char *take_string(struct parser *parser)
{
    require(parser, take(parser, "'") || take(parser, "\""));
    const char *string = parser->at;
    char *end = strchr(parser->at, parser->at[-1]);
    require(parser, end);
    *end = '\0';
    parser->at = end + 1;
    return string;
}

static void take_type(struct parser *parser, struct dtype *type)
{
    if (take(parser, "["))
        fail("%s: holds records; save numpy.lib.recfunctions.structured_to_unstructured(a)",
             parser->file);
    const char *name = take_string(parser);
    if (!dtype_parse(name, type))
        fail("%s: holds items of type %.20s, which are not real numbers; convert it with astype",
             parser->file, name);
}

static void take_shape(struct parser *parser, struct npy_header *header)
{
    require(parser, take(parser, "("));
    for (header->axes = 0; !take(parser, ")"); take(parser, ",")) {
        require(parser, isdigit((unsigned char)*parser->at));
        if (header->axes == NPY_MOST_AXES)
            fail("%s: has more than %d axes; reshape it", parser->file, NPY_MOST_AXES);
        header->sizes[header->axes] = strtoull(parser->at, &parser->at, 10);
        take(parser, "L"); /* from Python 2 */
        if (header->sizes[header->axes++] == 0)
            fail("%s: is an empty array", parser->file);
    }
}

static struct npy_header parse(struct parser *parser)
{
    struct npy_header header = {0};
    bool has_order = false;
    bool has_shape = false;
    require(parser, take(parser, "{"));
    for (; !take(parser, "}"); take(parser, ",")) {
        const char *key = take_string(parser);
        require(parser, take(parser, ":"));
        if (strcmp(key, "descr") == 0) {
            take_type(parser, &header.type);
        } else if (strcmp(key, "shape") == 0) {
            take_shape(parser, &header);
            has_shape = true;
        } else {
            header.fortran_order = take(parser, "True");
            has_order = strcmp(key, "fortran_order") == 0;
            require(parser, has_order && (header.fortran_order || take(parser, "False")));
        }
    }
    require(parser, header.type.size && has_order && has_shape);
    return header;
}

static const unsigned char *peek_header(struct source *source, size_t count)
{
    const struct bytes ahead = source_peek(source, count);
    if (ahead.size < count)
        fail("%s: ends inside its .npy header", source->name);
    return (const unsigned char *)ahead.data;
}

struct npy_header npy_header_read(struct source *source)
{
    struct parser parser = {source->name, NULL};
    const unsigned version = peek_header(source, LENGTH_AT)[VERSION_AT];
    require(&parser, version > 0);
    if (version > LAST_VERSION)
        fail("%s: is version %u of .npy; versions 1 to %d are read", source->name, version,
             LAST_VERSION);
    const size_t start = LENGTH_AT + (version == 1 ? 2 : 4);
    const unsigned char *preamble = peek_header(source, start);
    size_t length = 0;
    for (size_t i = start; i-- > LENGTH_AT;)
        length = length << 8 | preamble[i];
    require(&parser, length <= LONGEST_HEADER);

    char *text = text_format("%.*s", (int)length, peek_header(source, start + length) + start);
    source_skip(source, start + length);
    parser.at = text;
    const struct npy_header header = parse(&parser);
    free(text);
    return header;
}
