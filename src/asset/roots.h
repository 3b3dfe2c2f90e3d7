// asset/roots.h: the folders that content comes from, and the one that compiled data goes to.
#pragma once

#include "asset/assets.h"
#include "base/arena.h"

#define CIR_PROJECT_FILE "project.sjson"
#define CIR_CORE_PREFIX "core/"

// Each path opens from the working folder, so it also serves in diagnostics.
typedef struct CirRoots {
    CirText project;
    CIR_LIST(CirText) mounts;    // Over the project.
    CIR_LIST(CirText) libraries; // Beneath it: the `mounts` of project.sjson.
    CirText bundle;              // Empty unless the game is packed, and so has no sources.
    CirText core;
    CirText cache;
    bool is_loose;        // Paths may leave the project.
    bool is_cache_shared; // Other projects use the same cache.
} CirRoots;

extern const CirType cir_type_roots;

// Works out the roots that `desc` asks for, and makes the cache's folder. Texts live in the arena.
bool cir_roots_open(CirArena *arena, const CirAssetsDesc *desc, CirRoots *roots, CirError *error);

const CirRoots *cir_assets_roots(const CirAssets *assets);

// A project's source, or NULL if that cannot be read. What is wrong is for the compiler to report.
const CirNode *cir_project_file_read(CirArena *arena, const char *file);

// The folder that paths within a loose file are relative to: its project's, or else its own.
bool cir_roots_find_loose(const char *file, CirPath *root, CirError *error);

// As cir_assets_name_file and cir_assets_locate.
bool cir_roots_name_file(const CirRoots *roots, const char *typed, CirName *name, CirError *error);
CirPath cir_roots_locate(const CirRoots *roots, const char *name);

// The folder of built-in content, which is installed with the engine.
bool cir_core_folder(CirPath *folder, CirError *error);

// Points to "models/cube" in "core/models/cube". NULL if the path is not within `core/`.
const char *cir_path_within_core(const char *path);
