// app/content.h: keeps the running game in step with its files.
#pragma once

#include "asset/assets.h"
#include "cirrate/engine.h"

typedef struct CirContent {
    CirResource *project; // NULL for a loose file.
    uint64_t seed;
    CirName chosen_config; // Stands in for the project's. 0: none.
    CirName chosen_level;  // The same.
    CirName loose_script;  // The loose file, if that is being run. 0: none.
    bool is_editor;        // The project's level and script are left alone.

    bool has_new_resources; // The renderer has seen them, but the game has not.
    bool has_reloads;       // Some of them replace others.
    bool wants_restart;
    bool awaits_player; // The game has been started, but its starts have not had their turn.

    // The reload that was logged last.
    CirName logged_file;
    uint32_t logged_serial;

    // Nobody watches or drives the game, so its pictures wait for bakes, to be the same each time.
    bool waits_for_background;

    // What is in use, which lags behind project.sjson while a file that it names is broken.
    bool has_game;
    CirName render_config;
    const char *bundle_name; // NULL unless the game is packed.
    CirName icon;            // The file that the window shows.
    CirName level;
    CirName script;
} CirContent;

// Starts the compiler and asks for the project, without waiting.
bool cir_content_open(CirEngine *engine, const CirEngineDesc *desc, CirError *error);

// Waits for the project, and starts its game. If it is broken, the world is empty until the mend.
bool cir_content_start(CirEngine *engine, CirError *error);

// The project's `version`.
uint32_t cir_content_game_version(const CirContent *content);
uint32_t cir_content_rewind_reach(const CirContent *content);

// The project's `name`, or else its folder's.
CirPath cir_content_game_name(const CirEngine *engine);

// Gives the renderer the config that is chosen, or else the project's, if that is not the one it
// has.
void cir_content_follow_render_config(CirEngine *engine);

// Has the next cir_content_apply start the game afresh, from its level and `init`.
void cir_content_request_restart(CirContent *content);

// For an editor: starts a fresh world, with this level in it unless that is 0. Only between ticks.
bool cir_content_start_stage(CirEngine *engine, CirName level, CirError *error);

// With `waits`, each of these two goes on until nothing is left loading. With no news, each costs
// next to nothing.

// Applies edits of the project, the level and the script to the game. Only between ticks.
void cir_content_apply(CirEngine *engine, bool waits);

// Lets the renderer see what has loaded, and leaves the game alone. Even without `waits`, it gives
// what the game has just started to use a moment to load.
void cir_content_show(CirEngine *engine, bool waits);

// Likewise, once the renderer has asked for a new bake. Even without `waits`, it lets one that is
// cached load, so that its level is not seen grey.
void cir_content_show_bakes(CirEngine *engine, bool waits);
