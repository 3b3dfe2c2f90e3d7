// map/gameplay.h: what a map's entities need of the engine: targets, starts and whole triggers.
//
// Doors, platforms and the rest are Lua classes, in core/entities.
#pragma once

#include "cirrate/player_start.h"
#include "cirrate/system.h"
#include "cirrate/target.h"
#include "cirrate/worlds.h"

// Marks a child that is one more brush of its parent's trigger. Its events go to the parent too.
#define CIR_TRIGGER_PART_TAG "trigger_part"

// Marks a player that goes on to the start of each new map, unlike one of the game's own.
#define CIR_STARTED_PLAYER_TAG "started_player"

// Where a player's feet are put, facing its entity's -Z.
typedef struct CirPlayerStart {
    CirName unit;
    int32_t priority;
    uint32_t seen_players; // A bit for each after the first who was present in the latest tick.
    bool is_used;
    uint8_t reserved[3];
} CirPlayerStart;

typedef struct CirGuestMark {
    uint32_t player;
} CirGuestMark;

// `project.sjson?fgd`: a project's classes, in the format that map editors read.
typedef struct CirFgd {
    CirText game; // The project's name.
    CirText text;
} CirFgd;

extern const CirResourceType cir_fgd_resource;

extern const CirComponentType cir_player_start_component;
extern const CirSystem cir_player_start_system;
extern const CirApi cir_player_start_api;

// Gives each start that has not had its turn one. The system does this in every tick.
void cir_player_start_worlds(CirContext *context);

// The one of the highest priority, or else the oldest; or none.
CirEntity cir_player_start_best(CirContext *context, CirWorldId world);

// Stands an entity at `feet`, at rest, and facing the way that a start does.
void cir_player_start_place(CirContext *context, CirEntity entity, CirEntity start, CirVec3 feet);

extern const CirComponentType cir_guest_component;

// Spawns and destroys the units of the players after the first, as those join and leave.
void cir_guests_follow_players(CirContext *context);

extern const CirComponentType cir_signal_component;
extern const CirSystem cir_target_system;
extern const CirApi cir_target_api;

extern const CirModule cir_map_gameplay_module;
