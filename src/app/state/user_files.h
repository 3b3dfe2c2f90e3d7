// app/state/user_files.h: where a game keeps a player's files: XDG_DATA_HOME/cirrate/games/NAME.
#pragma once

#include "base/path.h"
#include "cirrate/engine.h"

// None of these makes the folder.
bool cir_user_file_path(const CirEngine *engine, const char *file, CirPath *path, CirError *error);

// The one file that lies under XDG_CONFIG_HOME instead.
bool cir_user_settings_path(const CirEngine *engine, CirPath *path, CirError *error);

// Refuses a slot's name that could reach any other file.
bool cir_user_slot_path(const CirEngine *engine, const char *slot, CirPath *path, CirError *error);

// A game's own folder, by its name, within one such as cir_user_data_folder gives.
CirPath cir_user_game_folder(const char *folder, const char *game);
