// cirrate/bakes.h: how far the work that goes on beside the game has come: a map's visibility, and
// a level's baked light. See docs/content.md.
#pragma once

#include "cirrate/api.h"

// clang-format off
#define CIR_BAKES_API(API)                                                                         \
    API(resource, bakes, LOCAL, TREE,                                                              \
        "Lists what drawing has asked to be baked. Each has a `name`, a `type`, a `state` "        \
        "(`waiting`, `draft`, `final` or `failed`), a `step`, a `fraction` and a `version`.")
// clang-format on

CIR_BAKES_API(CIR_API_DECLARE)
