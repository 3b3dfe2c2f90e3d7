// world/save/portable.h: a world as named sections, which another process or a later build reads.
//
// A snapshot is raw arrays, for speed. This is the form for files: components, fields, variables
// and systems are matched by name, and nothing that is read is trusted.
#pragma once

#include "base/buffer.h"
#include "cirrate/system.h"
#include "world/world.h"

// Appends to the writer, which must have a buffer. Check that buffer's `failed` afterwards.
bool cir_world_write_portable(CirWorld *world, CirStateWriter *writer, CirError *error);

// What the bytes lack takes its default, and what the world lacks is skipped. After a failure the
// world is fit only to be restored from a snapshot, or destroyed.
bool cir_world_read_portable(CirWorld *world, CirStateReader *reader, CirError *error);

// Lists every value in such bytes. The registry gives the systems' `list` functions.
bool cir_world_list_portable(CirStateReader *reader, const CirRegistry *registry,
                             CirStateLister *lister, CirError *error);
