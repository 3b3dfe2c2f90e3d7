// cirrate/resource.h: loading content ahead of its first use.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_RESOURCE_API(API)                                                                      \
    API(resource, preload, EFFECT, VOID,                                                           \
        "Starts loading a file and all that it names, and keeps them until `resource.release`.",   \
        (TEXT, path, "As `mesh.model` or `mesh.material` would take it."))                         \
    API(resource, release, EFFECT, VOID,                                                           \
        "Undoes every `resource.preload` of a file. It stays loaded while anything uses it.",      \
        (TEXT, path, "As it was preloaded."))
// clang-format on

CIR_RESOURCE_API(CIR_API_DECLARE)
