// compile/map/entities/class.h: a unit as a map sees it: what its `map_class` key declares.
//
// That key is no component. Only the compiler reads it, so it costs a running game nothing.
#pragma once

#include "compile/level_compiler.h"

#define CIR_MAP_CLASS_KEY "map_class"

// Where the unit of a class is looked for, in this order.
#define CIR_PROJECT_CLASSES "entities"
#define CIR_CORE_CLASSES "core/entities"

typedef enum CirMapKeyType {
    CIR_MAP_KEY_NUMBER,
    CIR_MAP_KEY_LENGTH, // Or a speed: map units become metres.
    CIR_MAP_KEY_TEXT,
    CIR_MAP_KEY_BOOL,
    CIR_MAP_KEY_NUMBERS,   // A list, as it is.
    CIR_MAP_KEY_OFFSET,    // Three lengths along the map's axes.
    CIR_MAP_KEY_DIRECTION, // From the key's own angles, or else the entity's.
    CIR_MAP_KEY_COLOR,
    CIR_MAP_KEY_PATH,
    CIR_MAP_KEY_MAP, // The name of one beside this, which becomes its path.
} CirMapKeyType;

typedef struct CirMapKeyMeaning {
    uint32_t type; // CirMapKeyType
    bool is_positive;
    CirText field;   // "": the script's property of the key's name.
    CirText initial; // As a map would have it. "": none.
    CirText doc;
} CirMapKeyMeaning;

typedef struct CirMapKeyRule {
    CirText name;
    CirMapKeyMeaning meaning;
} CirMapKeyRule;

typedef struct CirMapFlagMeaning {
    uint32_t bit; // Its value in `spawnflags`.
    CirText field;
    CirText doc;
} CirMapFlagMeaning;

typedef struct CirMapFlagRule {
    CirText name;
    CirMapFlagMeaning meaning;
} CirMapFlagRule;

typedef struct CirMapClass {
    CirText doc;
    CirVec3 color;
    CirVec3 box_min; // In map units, with Z up.
    CirVec3 box_max;
    bool has_brushes;
    bool is_solid;
    bool stands;
    bool keeps_axes;
    CIR_LIST(CirMapKeyRule) keys;
    CIR_LIST(CirMapFlagRule) flags;
} CirMapClass;

extern const CirType cir_map_class_type;

// Reads a unit, and its `map_class` over those of the units that it starts from. Gives its first
// entity, or NULL after reporting what is wrong. `named_at` is in the job's file.
const CirLevelEntity *cir_map_read_class(CirLevelCompilation *compilation, const char *path,
                                         CirPlace named_at, CirMapClass *declared);

// The component whose properties a map's keys set: `script`, or else `cplus`. NULL with neither.
const CirLevelComponent *cir_map_script_of(const CirLevelEntity *top);

bool cir_map_class_has_key(const CirMapClass *declared, const char *name);

// Whether it may name a class or a key: it has only letters, digits, `_` and `-`.
bool cir_map_is_word(const char *text);

// The path of the unit that stands for a class name, in the job's arena; or NULL.
const char *cir_map_find_class(CirCompileJob *job, const char *name);

// Whether the keys of the map formats' lights apply to it.
bool cir_map_class_is_light(const char *name);
