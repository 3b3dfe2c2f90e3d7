// base/json_writer.h: writes JSON into a buffer.
#pragma once

#include "base/buffer.h"
#include "base/sjson.h"

// Writes `length` bytes as a quoted string.
void cir_json_write_string(CirBuffer *buffer, const char *text, size_t length);

// Writes the fewest digits that read back as the same float; `null` if it is not finite.
void cir_json_write_float(CirBuffer *buffer, float number);

// Writes a tree, indented.
void cir_json_write_node(CirBuffer *buffer, const CirNode *node);
