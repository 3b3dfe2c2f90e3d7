// cirrate/tags.h: words that group entities. An entity has any number of them.
#pragma once

#include "cirrate/entity.h"

// clang-format off
#define CIR_TAG_API(API)                                                                           \
    API(entity, add_tag, WRITES, VOID, "Gives an entity a tag, unless it has it already.",         \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, tag, "Such as `enemy`."))                                                           \
    API(entity, remove_tag, WRITES, VOID, "Takes a tag from an entity, if it has it.",             \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, tag, "Such as `enemy`."))                                                           \
    API(entity, has_tag, READS, BOOL, "Whether an entity has a tag.",                              \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, tag, "Such as `enemy`."))                                                           \
    API(entity, all_tagged, READS, ENTITIES,                                                       \
        "Lists the current world's entities that have a tag, in the order that they got it.",      \
        (TEXT, tag, "Such as `enemy`."))
// clang-format on

CIR_TAG_API(CIR_API_DECLARE)
