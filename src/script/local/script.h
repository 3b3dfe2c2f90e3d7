// script/local/script.h: a Lua or C+ script that lives beside the game, as a menu's does.
//
//     CirLocalScript *script = cir_local_script_create(context, cir_name("shop.lua"), &error);
//     cir_local_script_call(script, "buy", arguments, 3);
//
// It runs as `draw` does: it reads the state and cannot change it. Its own variables are not saved,
// hashed or rewound. One object is one version of the file, so an edit takes a new one.
#pragma once

#include "base/context.h"
#include "script/local/path.h"

typedef struct CirLocalScript CirLocalScript;

// Waits for the file and runs its top level. What is wrong with that is reported, and leaves a
// script that is broken. NULL for a file of neither language, and when memory runs out.
CirLocalScript *cir_local_script_create(CirContext *context, CirName file, CirError *error);

// Accepts NULL. Not while it is running.
void cir_local_script_destroy(CirLocalScript *script);

CirName cir_local_script_file(const CirLocalScript *script);

// A broken script has no functions and no values.
bool cir_local_script_is_broken(const CirLocalScript *script);

// True once for each edit of its file, or of what that may depend on.
bool cir_local_script_take_change(CirLocalScript *script);

// Fails, with no position, unless it has a function that `argument_count` arguments could be given
// to. `error` may be NULL.
bool cir_local_script_check_function(CirLocalScript *script, const char *name,
                                     uint32_t argument_count, CirError *error);

// Does nothing if there is no such function. A fault is reported, once for each line. After a
// runaway loop, nothing more is called. A Lua function gets `state` before the arguments.
void cir_local_script_call(CirLocalScript *script, const char *name, const CirAny *arguments,
                           uint32_t count);

// Lets C+'s threads go on.
void cir_local_script_pass_tick(CirLocalScript *script);

typedef struct CirValueQuery {
    const CirValuePath *path;
    int32_t row;          // For a Lua function on the way, counted from 0. -1: none.
    bool looks_for_slips; // A key that is absent but nearly right then fails, as a warning.
} CirValueQuery;

// From the table that a Lua script returned, or C+'s globals. A list gives its length, and what is
// absent no value. A Lua function stands for its result. Text lasts until any script next runs.
bool cir_local_script_read(CirLocalScript *script, const CirValueQuery *query, CirAny *value,
                           CirError *error);
bool cir_local_script_write(CirLocalScript *script, const CirValuePath *path, CirAny value,
                            CirError *error);

// The same, from Lua's `state`.
bool cir_local_read_state(CirContext *context, const CirValueQuery *query, CirAny *value,
                          CirError *error);
