// asset/bundle.h: the content of a packed game, with the patches and mods that lie over it.
//
// A bundle is a folder that holds CIR_BUNDLE_FILE, and can be named wherever a game names its
// project. See docs/shipping.md.
#pragma once

#include "asset/pack_file.h"
#include "asset/roots.h"
#include "base/array.h"

#define CIR_BUNDLE_FILE "game.bundle"
#define CIR_BUNDLE_ICON "icon.png"
#define CIR_BUNDLE_PACKS "packs"
#define CIR_BUNDLE_PLUGINS "plugins"
#define CIR_BUNDLE_LICENCES "licences"
#define CIR_BUNDLE_MODS "mods"
#define CIR_BUNDLE_PLAYER "play"
#define CIR_BUNDLE_LIBRARIES "lib"
#define CIR_BUNDLE_SPARE_LIBRARIES "lib/spare"

// What CIR_BUNDLE_FILE says, in SJSON. Paths start from the bundle's folder.
typedef struct CirBundleInfo {
    uint32_t format; // Its version. Writing ignores this.
    CirText name;
    CirText release;
    CIR_LIST(CirText) packs;
    CIR_LIST(CirText) plugins;
} CirBundleInfo;

typedef struct CirBundle {
    CirArena arena;
    CirBundleInfo info;
    CIR_ARRAY(CirPackFile) packs; // Its own, and then those over it. A later one wins.
    uint32_t own_count;
    uint64_t id; // Equal for bundles whose own packs hold the same.
} CirBundle;

// Accepts NULL.
bool cir_project_is_bundle(const char *project);

// Its texts live in the arena.
bool cir_bundle_read_info(CirArena *arena, const char *folder, CirBundleInfo *info,
                          CirError *error);

bool cir_bundle_write_info(CirHeap *heap, const char *folder, const CirBundleInfo *info,
                           CirError *error);

// Opens only its own packs. Close it whether or not this succeeds.
bool cir_bundle_open(CirBundle *bundle, CirHeap *heap, const char *folder, CirError *error);

// The same for `roots->bundle`, and then lays its `mods` folder and the roots' mounts over it.
// Of the patches among those, only the last is kept.
bool cir_bundle_mount(CirBundle *bundle, CirHeap *heap, const CirRoots *roots, CirError *error);

// Accepts a zeroed one.
void cir_bundle_close(CirBundle *bundle);

typedef struct CirBundleItem {
    const CirPackFile *pack;
    const CirPackEntry *entry; // NULL if there is none.
} CirBundleItem;

// Looks in the lowest `pack_count` packs. `language` is 0 for the usual variant.
CirBundleItem cir_bundle_find(const CirBundle *bundle, uint32_t pack_count, CirName unit,
                              CirName language);
