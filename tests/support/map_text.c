#include "support/map_text.h"

#include <stdarg.h>

#define WALL_THICKNESS 16

static void write_keys(CirBuffer *text, const char *class_name, va_list keys)
{
    cir_buffer_format(text, "{\n\"classname\" \"%s\"\n", class_name);
    for (const char *key = va_arg(keys, const char *); key; key = va_arg(keys, const char *)) {
        cir_buffer_format(text, "\"%s\" \"%s\"\n", key, va_arg(keys, const char *));
    }
}

void cir_test_map_begin(CirBuffer *text, const char *class_name, ...)
{
    va_list keys;
    va_start(keys, class_name);
    write_keys(text, class_name, keys);
    va_end(keys);
}

void cir_test_map_end(CirBuffer *text)
{
    cir_buffer_write_text(text, "}\n");
}

void cir_test_map_point(CirBuffer *text, const char *class_name, CirVec3 origin, ...)
{
    va_list keys;
    va_start(keys, origin);
    write_keys(text, class_name, keys);
    va_end(keys);

    cir_buffer_format(text, "\"origin\" \"%.9g %.9g %.9g\"\n", origin.x, origin.y, origin.z);
    cir_test_map_end(text);
}

// Its three points are clockwise from outside.
static void write_side(CirBuffer *text, CirVec3 corner, int axis, bool is_greatest,
                       const char *texture)
{
    CirVec3 points[3] = {corner, corner, corner};
    points[is_greatest ? 2 : 1].raw[(axis + 1) % 3] += 64;
    points[is_greatest ? 1 : 2].raw[(axis + 2) % 3] += 64;

    for (int i = 0; i < 3; i++) {
        cir_buffer_format(text, "( %.9g %.9g %.9g ) ", points[i].x, points[i].y, points[i].z);
    }
    cir_buffer_format(text, "%s 0 0 0 1 1\n", texture);
}

void cir_test_map_box(CirBuffer *text, CirBounds box, const char *texture)
{
    cir_buffer_write_text(text, "{\n");
    for (int axis = 0; axis < 3; axis++) {
        write_side(text, box.min, axis, false, texture);
        write_side(text, box.max, axis, true, texture);
    }
    cir_buffer_write_text(text, "}\n");
}

void cir_test_map_room(CirBuffer *text, CirBounds inside, const char *texture)
{
    CirBounds outside = inside;
    for (int axis = 0; axis < 3; axis++) {
        outside.min.raw[axis] -= WALL_THICKNESS;
        outside.max.raw[axis] += WALL_THICKNESS;
    }

    for (int axis = 0; axis < 3; axis++) {
        CirBounds low = outside;
        CirBounds high = outside;
        low.max.raw[axis] = inside.min.raw[axis];
        high.min.raw[axis] = inside.max.raw[axis];
        cir_test_map_box(text, low, texture);
        cir_test_map_box(text, high, texture);
    }
}
