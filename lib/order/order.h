/* The way in: chooses a method from the settings and the data, and finds the order. */
#ifndef ORDER_ORDER_H
#define ORDER_ORDER_H

#include "io/key.h"
#include "io/sheet.h"

enum { ORDER_USUAL_NEIGHBOURS = 4 };

enum order_method { METHOD_AUTO, METHOD_SPECTRAL, METHOD_PATH };

struct order_settings {
    enum order_method method;
    size_t neighbours, strip; /* 0 leaves the choice to the method */
    bool distances;
};

/* Under AXIS_IMAGES, the sheet is a table with a row for each image. */
struct key order_sheet(const struct sheet *sheet, enum axis axis,
                       const struct order_settings *settings);

#endif
