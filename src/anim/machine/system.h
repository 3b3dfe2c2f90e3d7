// anim/machine/system.h: runs the state machine of each animator whose file has one.
#pragma once

#include "anim/animator/puppet.h"
#include "anim/machine/troupe.h"
#include "cirrate/system.h"

// Where an entity's state is. It may be out of date, so check it against the performer's entity.
typedef struct CirCasting {
    uint32_t troupe;
    uint32_t performer;
    bool is_on_stage; // Its animator has been met in this tick.
} CirCasting;

typedef struct CirMachines {
    CIR_ARRAY(CirTroupe) troupes; // One that empties is kept, so that a respawn allocates nothing.
    CIR_ARRAY(CirCasting) castings; // By the entity's index. Derived.

    // What a machine senses where it has no character: zeros, except on an editor's stage.
    float stand_in[CIR_SENSE_COUNT];
} CirMachines;

// The entity's troupe, which may not match its file any longer; or NULL. Changes nothing.
const CirTroupe *cir_machines_find(const CirMachines *machines, CirEntity entity,
                                   uint32_t *performer);

// Gives a puppet its place in a troupe that matches its machine, which has layers. Gives NULL after
// failing the call when memory runs out.
CirTroupe *cir_machines_cast(CirContext *context, CirMachines *machines, const CirPuppet *puppet,
                             uint32_t *performer);

// Makes one if there is none. NULL when memory runs out.
CirTroupe *cir_machines_troupe_of(CirMachines *machines, CirHeap *heap, CirName file);

// False when memory runs out.
bool cir_machines_note_casting(CirMachines *machines, CirHeap *heap, uint32_t troupe,
                               uint32_t performer);

// Removes the performers that are not on stage, and takes the rest off it.
void cir_machines_dismiss(CirMachines *machines);

// Fills the senses that come from the `character` on or above the entity. They are 0 without one.
void cir_machine_sense(CirContext *context, const CirPerformer *performer, float *senses);

bool cir_machines_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error);
bool cir_machines_restore(CirContext *context, void *data, CirStateReader *reader, CirError *error);
bool cir_machines_list(CirStateReader *reader, CirStateLister *lister, CirError *error);

extern const CirSystem cir_machine_system;
extern const CirApi cir_machine_api;
extern const CirModule cir_machine_module;
