// anim/machine/troupe.h: the state of all the characters that run one file's machine.
//
// A troupe keeps the names that its indices stand for. So it can be saved and listed without the
// file, and an edit, a rewind past one and an old save are all met by cir_troupe_match.
#pragma once

#include "anim/machine/layer.h"
#include "base/array.h"

typedef CIR_ARRAY(CirName) CirKeptNames;

typedef struct CirMachineNames {
    CirKeptNames variables;
    CirKeptNames events;
    CirKeptNames layers;
    CirKeptNames states[CIR_MAX_MACHINE_LAYERS];
} CirMachineNames;

typedef struct CirPerformer {
    CirEntity entity;
    uint64_t events; // A bit for each that has been sent since its last tick.
    uint32_t has_begun;
    uint32_t reserved;
} CirPerformer;

typedef struct CirTroupe {
    CirName file;
    uint64_t checksum; // Of the set that the names are known to match, or 0. Not state.
    CirMachineNames names;

    CIR_ARRAY(CirPerformer) performers;
    CIR_ARRAY(CirMachineValue) values; // Each performer's in turn, as are the layers.
    CIR_ARRAY(CirLayerPlay) layers;
} CirTroupe;

// One performer's part of a troupe, until that next changes.
typedef struct CirRole {
    CirPerformer *performer;
    CirMachineValue *values;
    CirLayerPlay *layers;
} CirRole;

CirRole cir_troupe_role(const CirTroupe *troupe, uint32_t index);

// The troupe must match the machine. Each of these two is false when memory runs out.
bool cir_troupe_add(CirTroupe *troupe, CirHeap *heap, const CirMachine *machine, CirEntity entity);

// Renumbers all by name. What is new starts afresh.
bool cir_troupe_match(CirTroupe *troupe, CirHeap *heap, const CirMachine *machine);

// The last performer takes its place.
void cir_troupe_remove(CirTroupe *troupe, uint32_t index);

void cir_troupe_free(CirTroupe *troupe, CirHeap *heap);

// The index of a name, or CIR_MODEL_NONE.
uint32_t cir_kept_names_find(const CirKeptNames *names, CirName name);
