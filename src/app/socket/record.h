// app/socket/record.h: the API's structs as JSON objects, and back.
#pragma once

#include "app/socket/methods.h"

// Reads an object over the defaults of the parameter's type. One item may stand for a list. The
// struct lives in the arena, and points into the object.
bool cir_method_read_record(CirArena *arena, const CirParameter *parameter, const CirNode *object,
                            const void **record, CirError *error);

// NULL gives `null`.
void cir_method_write_record(CirBuffer *json, const CirType *type, const void *record);
