// play/trigger/triggers.h: what the trigger system keeps, for its own files.
//
// The state is who is in what, and the pose at which each trigger and actor was last seen. The
// volumes and their tree are checked against the components each tick, so a restore leaves them be.
#pragma once

#include "cirrate/system.h"
#include "cirrate/trigger.h"
#include "cirrate/world.h"
#include "physics/tree.h"
#include "play/volume.h"

// An actor that is inside stays so until it is this far out, so that resting on the edge is quiet.
#define CIR_TRIGGER_LEEWAY 0.01f

// These two are state, and have no padding.
typedef struct CirTriggerMark {
    CirEntity entity;
    uint32_t world; // Its slot.
    uint32_t has_jumped;
    CirAffine matrix;
} CirTriggerMark;

typedef struct CirTriggerPair {
    CirEntity trigger;
    CirEntity actor;
} CirTriggerPair;

// How an entity has moved since it was last seen.
typedef struct CirWay {
    CirAffine from;
    CirAffine to;
    uint32_t world;
} CirWay;

// What is derived from a `trigger`. The shape and the leaf come from the first three alone.
typedef struct CirTriggerVolume {
    CirTrigger settings;
    CirWay way;
    CirVolumeHull hull;

    CirEntity entity;
    uint32_t groups;
    bool is_paused;
    CirConvex shape;
    CirQuat turn;
    uint32_t leaf; // 0: it finds nobody.
} CirTriggerVolume;

typedef struct CirActorPart {
    CirConvex shape;
    uint32_t groups;
} CirActorPart;

typedef struct CirActor {
    CirEntity entity;
    CirWay way;
    const CirActorPart *parts; // At the end of the way.
    uint32_t part_count;
    CirBounds bounds; // Of those.
} CirActor;

// What an actor has done in a volume during a tick. The times are fractions of that.
typedef struct CirPassage {
    bool enters;
    bool leaves;
    float enter_time;
    float leave_time;
} CirPassage;

// The order of what happens at one moment.
typedef enum CirCrossingKind {
    CIR_CROSSING_LEAVE,
    CIR_CROSSING_ENTER,
    CIR_CROSSING_LEAVE_AGAIN, // Of one that entered in this tick.
} CirCrossingKind;

typedef struct CirCrossing {
    CirTriggerPair pair;
    CirCrossingKind kind;
    float time;
    CirVec3 point;
} CirCrossing;

typedef CIR_ARRAY(CirTriggerMark) CirTriggerMarks;
typedef CIR_ARRAY(CirTriggerPair) CirTriggerPairs;

typedef struct CirTriggers {
    CirContext *context;
    // An entity that is both trigger and actor may have two: the last counts.
    CirTriggerMarks marks;
    CirTriggerPairs pairs; // Sorted.

    CIR_ARRAY(uint32_t) mark_of_entity;  // A hint: it holds if that mark is the entity's.
    CIR_ARRAY(CirTriggerVolume) volumes; // In the order of the components.
    CirTree tree;                        // Its items are indices of those.

    // Scratch for a tick.
    CirTriggerMarks next_marks;
    CirTriggerPairs next_pairs;
    CIR_ARRAY(bool) is_pair_settled;
    CIR_ARRAY(CirCrossing) crossings;
    CIR_ARRAY(CirActorPart) parts;
} CirTriggers;

extern const CirSystem cir_trigger_start_system;
extern const CirSystem cir_trigger_system;
extern const CirService cir_trigger_debug_service;
extern const CirApi cir_trigger_api;

// Running out of memory in any of these fails the call.

// marks.c

// Gives an entity a mark where it is, unless it has one that it can be swept from.
void cir_triggers_mark_start(CirTriggers *triggers, CirEntity entity);

// Gives an entity's way from its mark, and keeps the end for cir_triggers_swap_marks.
CirWay cir_triggers_follow(CirTriggers *triggers, CirEntity entity);
void cir_triggers_swap_marks(CirTriggers *triggers);

void cir_triggers_on_jump(void *listener, uint32_t index);

int cir_trigger_pair_compare(const void *left, const void *right);

// The place of the first pair that is not before this one.
uint32_t cir_triggers_find_pair(const CirTriggers *triggers, CirTriggerPair pair);
bool cir_triggers_has_pair_at(const CirTriggers *triggers, uint32_t place, CirTriggerPair pair);

bool cir_triggers_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error);
bool cir_triggers_restore(CirContext *context, void *data, CirStateReader *reader, CirError *error);
bool cir_triggers_list(CirStateReader *reader, CirStateLister *lister, CirError *error);

// volumes.c

void cir_triggers_update_volumes(CirTriggers *triggers);

// actors.c

// Calls cir_triggers_mark_start for each actor.
void cir_triggers_mark_actors(CirTriggers *triggers);

// Follows each actor, and finds its parts.
typedef void CirActorVisitor(CirTriggers *triggers, const CirActor *actor);
void cir_triggers_visit_actors(CirTriggers *triggers, CirActorVisitor *visit);

// Whether a volume's filters let an actor through. Groups are for each part.
bool cir_trigger_accepts(CirContext *context, const CirTriggerVolume *volume,
                         const CirActor *actor);

// passage.c

CirPassage cir_passage_find(const CirTriggerVolume *volume, const CirActor *actor, bool was_inside);

static inline CirVec3 cir_way_start(const CirWay *way)
{
    return cir_affine_column(&way->from, 3);
}

static inline CirVec3 cir_way_end(const CirWay *way)
{
    return cir_affine_column(&way->to, 3);
}

// From how it stood to how it stands, the short way.
CirQuat cir_way_turn(const CirWay *way);

// Around bounds that hold at the end of a way, from wherever they were along it.
CirBounds cir_way_sweep_bounds(const CirWay *way, CirBounds bounds);
