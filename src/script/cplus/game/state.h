// script/cplus/game/state.h: the data of the C+ system, and what the files of this folder share.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "cirrate/changes.h"
#include "cirrate/cplus.h"
#include "script/cplus/debug/side.h"
#include "script/cplus/game/game.h"

// A property that an entity was given, but that its script does not have yet.
typedef struct CirCplusHeldProperty {
    CirEntity entity;
    CirProperty property;
} CirCplusHeldProperty;

typedef struct CirCplusGame {
    CirContext *context;
    CirCplusRuntime *runtime; // NULL until it is needed.
    CirCplusDebug debug;
    CirName main_script;
    CirEntity main_entity;
    CirName saved_main_script; // During a restore.

    // State.
    bool is_used;                  // Some entity has had a script.
    CIR_ARRAY(CirEntity) codeless; // Their scripts have never been good, so `init` is to come.
    CIR_ARRAY(CirCplusHeldProperty) held;

    // Empty between calls from the engine.
    CIR_ARRAY(CirEntity) starting;
    CirMap unstarted; // Those of `starting` whose `init` has not been raised.
    bool is_retiring; // An `engine::destroy` is running, and a change is half taken.

    CirEntity rebinding;
    CirName update_event;
    CirMap reported;
    uint32_t level_version;
    CirCplusSlot unstarted_value[CIR_CPLUS_STRING_SLOTS];
    CirArena answers;
    CirArena taken; // An array, until all of it is known to fit.
} CirCplusGame;

extern const CirSystem cir_cplus_system;
extern const CirApi cir_cplus_api;

static inline CirCplusGame *cir_cplus_game_of(CirContext *context)
{
    return cir_system_data(context, &cir_cplus_system);
}

// system.c

// NULL, with `error` filled, if there is none and none can be made.
CirCplusRuntime *cir_cplus_need_runtime(CirCplusGame *game, CirError *error);

void cir_cplus_drop_runtime(CirCplusGame *game);
void cir_cplus_follow_budget(CirCplusGame *game);

// Each is reported once, until a script or the level is edited.
void cir_cplus_report(CirCplusGame *game, const CirError *error);

// save.c, as a CirSystem's.

bool cir_cplus_game_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error);
bool cir_cplus_game_restore(CirContext *context, void *data, CirStateReader *reader,
                            CirError *error);
bool cir_cplus_game_list(CirStateReader *reader, CirStateLister *lister, CirError *error);

// component.c

CirName cir_cplus_script_of(const CirCplusGame *game, const CirCplus *component);

// NULL unless the entity has a running script with code.
const CirCplusProgram *cir_cplus_program_of(const CirCplusGame *game, CirEntity entity);

// Makes and ends instances until they match the components. It runs scripts, which may call it.
void cir_cplus_settle(CirCplusGame *game);

// Starts the instances that have got their first code, and says whether there were any.
bool cir_cplus_start_mended(CirCplusGame *game);

// properties.c

// Sets a property that has come through the world. Reports one that does not fit.
void cir_cplus_give_property(CirCplusGame *game, CirEntity entity, const CirProperty *property);

// Keeps a property until the entity's script has it.
void cir_cplus_hold_property(CirCplusGame *game, CirEntity entity, const CirProperty *property);

// Sets the held properties that their scripts now have, and says whether there were any.
bool cir_cplus_give_held(CirCplusGame *game);

// Of one name, or of all for 0.
void cir_cplus_drop_held(CirCplusGame *game, CirEntity entity, CirName name);

// Visits the properties of an entity's instance; with `only_changed`, those not at their defaults.
void cir_cplus_visit_instance(CirCplusGame *game, CirEntity entity, bool only_changed,
                              const CirPropertyVisitor *visitor);

// As a CirComponentType's.
CirAny cir_cplus_get_property(CirContext *context, CirEntity entity, const char *name);
void cir_cplus_set_property(CirContext *context, CirEntity entity, const char *name, CirAny value);

// events.c

// Calls one of the engine's events on an entity, and reports a failure.
void cir_cplus_raise_on(CirCplusGame *game, CirEntity entity, const char *event,
                        CirCplusArguments given);

// As a CirSystem's `receive`, and as the runtime's `pass_on`.
void cir_cplus_receive(CirContext *context, void *data, const CirEntityEvent *event);
void cir_cplus_pass_on(CirContext *context, CirEntity target, CirName event,
                       CirCplusArguments given);
