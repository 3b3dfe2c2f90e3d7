// world/save/section.h: the named parts of a saved world. A reader skips those that it lacks.
#pragma once

#include "cirrate/system.h"

// These numbers are in files: add to the end. Sections are written in this order.
typedef enum CirSectionKind {
    CIR_SECTION_END,
    CIR_SECTION_TIME,      // The tick, the rate and the random numbers.
    CIR_SECTION_INPUT,     // Dropped if a record has another size by now.
    CIR_SECTION_ENTITIES,  // With their names, and then their transforms.
    CIR_SECTION_COMPONENT, // A layout, a count, and an entity and a record for each.
    CIR_SECTION_VARIABLES, // For each: its name, a layout of one field, and a record.
    CIR_SECTION_RECORD,    // A system with a schema: a layout and one record.
    CIR_SECTION_PLAIN,     // A plain system without one. Dropped if its size has changed.
    CIR_SECTION_SYSTEM,    // What a system's `save` wrote.
    CIR_SECTION_EXACT,     // A cir_world_stamp, and what a system's `save_exact` wrote.
} CirSectionKind;

typedef struct CirSection {
    uint32_t kind;
    const char *name;
    CirStateReader bytes;
} CirSection;

typedef struct CirSavedTime {
    uint64_t tick;
    uint64_t ticks_per_second;
    uint64_t random;
} CirSavedTime;

// Pass what beginning gives to cir_section_end, which fills in the size. Needs a writer's buffer.
size_t cir_section_begin(CirStateWriter *writer, CirSectionKind kind, const char *name);
void cir_section_end(CirStateWriter *writer, size_t start);

bool cir_section_read(CirStateReader *reader, CirSection *section, CirError *error);
