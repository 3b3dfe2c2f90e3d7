// cirrate/resource.h: loading content, and reading what it compiled to.
#pragma once

#include "cirrate/module.h"

// Gives a value of `type->data`, such as a resource field of a component names:
//
//     const Track *track = cir_resource_read(context, &track_resource, cir_name("loop.track"));
//
// The first call waits for the file to load, so a tick may make it; later ones cost one look-up.
// The file then stays loaded, and reloads when edited, until `resource.release`. So ask again each
// tick, and keep no pointer. NULL for the name 0, and while the file is missing or has never been
// good, which is reported. Threads: the one that steps the world.
const void *cir_resource_read(CirContext *context, const CirResourceType *type, CirName name);

// Waits as that does, and gives a hash of the data, or 0. What a system has derived from a file is
// out of date once this differs.
uint64_t cir_resource_hash(CirContext *context, const CirResourceType *type, CirName name);

// clang-format off
#define CIR_RESOURCE_API(API)                                                                      \
    API(resource, preload, CUE, VOID,                                                              \
        "Starts loading a file and all that it names, and keeps them until `resource.release`.",   \
        (TEXT, path, "As `mesh.model` or `mesh.material` would take it."))                         \
    API(resource, release, CUE, VOID,                                                              \
        "Undoes every `resource.preload` of a file. It stays loaded while anything uses it.",      \
        (TEXT, path, "As it was preloaded."))
// clang-format on

CIR_RESOURCE_API(CIR_API_DECLARE)
