// app/editor/keys.h: finds the entities of a level or a unit by where they are written, and back.
//
// A *key path* leads from the top of the file's text to an entity: ["entities", 3, "children", 0],
// or ["sockets", "muzzle"]. A unit's own top is []. An entity's *place* is its index in the
// compiled file.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/context.h"
#include "world/level.h"

#define CIR_NO_PLACE UINT32_MAX

// Stands for a key path, whatever the file holds. Never 0.
typedef uint64_t CirKeyHash;

typedef struct CirKeys {
    const CirLevelData *level; // NULL: the file is of another kind, or is broken.
    bool is_unit;
    CIR_ARRAY(uint32_t) entities; // By place: an entity's index, or 0 if it has been destroyed.

    uint64_t checksum;            // Of the version that these two were made for.
    CIR_ARRAY(CirKeyHash) hashes; // By place. 0 for one that is not written in the file.
    CirMap places;
} CirKeys;

// Brings it up to date with the world's copy of a file. It is valid until either changes.
void cir_keys_follow(CirKeys *keys, CirContext *context, CirName file);
void cir_keys_free(CirKeys *keys, CirHeap *heap);

// 0 after failing the call, for what is no key path.
CirKeyHash cir_key_hash(CirContext *context, const CirNode *path);

// That of [].
CirKeyHash cir_key_hash_of_top(void);

// The entity's index, or 0 if nothing is written there.
uint32_t cir_keys_find(const CirKeys *keys, CirKeyHash hash);

// The nearest place at or above this one that is written in the file, or CIR_NO_PLACE.
uint32_t cir_keys_owner(const CirKeys *keys, uint32_t place);

// Likewise, for any entity of the world.
uint32_t cir_keys_owner_of_entity(const CirKeys *keys, const struct CirWorld *world,
                                  uint32_t index);

// Writes the key path of an owner as JSON; `null` for CIR_NO_PLACE.
void cir_keys_write(const CirKeys *keys, uint32_t place, CirBuffer *json);
