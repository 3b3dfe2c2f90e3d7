// base/schema_read.h: fills C values from SJSON, as their schema says.
//
//     CirReader reader = {.arena = &arena, .diagnostics = &diagnostics, .path = path};
//     bool valid = cir_schema_read(&reader, &emitter_type, root, &emitter);
//
// Reading goes on after an error, so that one run reports them all. Lists and text live in the
// arena.
#pragma once

#include "base/sjson.h"

struct CirReader {
    CirArena *arena;
    CirDiagnostics *diagnostics;
    const CirRegistry *registry; // Needed for variants only.
    const char *path;

    // Turns a typed path into a resource's name, and reports what is wrong with it. `type` is the
    // field's, of CIR_KIND_RESOURCE. NULL: the path is taken as it is.
    bool (*resolve)(CirReader *reader, const CirType *type, const CirNode *path, CirName *name);
    void *context;

    // Parses another source file, for a check against it. It reports at `named_at`, and gives NULL,
    // if it cannot. NULL: there are no source files to be had.
    const CirNode *(*read_file)(CirReader *reader, const char *path, const CirNode *named_at);
};

// Reads `node` into the `type->size` bytes at `value`.
bool cir_schema_read(CirReader *reader, const CirType *type, const CirNode *node, void *value);

// For a type's own `read`: reads one key's value into the struct at `parent`, and checks its range.
bool cir_schema_read_field(CirReader *reader, const CirField *field, const CirNode *node,
                           void *parent);

// Reports an error at a node, as an expression that is always false.
#define cir_reader_fail(reader, code, node, ...)                                                   \
    cir_report((reader)->diagnostics, code, ((CirPosition){(reader)->path, (node)->place}),        \
               __VA_ARGS__)
