// cli/pack/packing.h: the steps of `cirrate pack`, and what they share.
//
//     roots.c      finds the files that the game names in ways that no compiler sees
//     gather.c     has those compiled, with all that they lead to
//     derived.c    adds what the engine will ask for under names of its own making
//     layout.c     puts the results in load order, and writes the packs
//     folder.c     adds the player and the rest
//     libraries.c  copies the libraries, and licences.c their notices
//     deliver.c    tries the result, and puts it in place if output.c allows
//
// A step reports what is wrong to `diagnostics`, and gives false if there is no going on.
#pragma once

#include "app/plugins/set.h"
#include "asset/block_file.h"
#include "asset/bundle.h"
#include "asset/uses.h"

typedef enum CirPackKind {
    CIR_PACK_BUNDLE,
    CIR_PACK_PATCH, // What differs from the base.
    CIR_PACK_MOD,   // The project's own files, and what they need that the base lacks.
    CIR_PACK_TESTS, // What only the tests need.
} CirPackKind;

typedef struct CirPackDesc {
    CirPackKind kind;
    const char *project;
    const char *output;
    const char *base; // The bundle that any other kind is for.
    const char *const *targets;
    uint32_t target_count;
    const char *const *mounts;
    uint32_t mount_count;
    uint32_t worker_count;
    bool is_development;
} CirPackDesc;

// One unit, in one language.
typedef struct CirPackItem {
    CirName unit;
    CirName language;            // 0: the usual variant.
    const CirResourceType *type; // What it was first wanted as. May be NULL.
    bool is_guess;               // The game may never ask for it, so it need not compile.
    bool is_asked;
    bool is_answered;
    bool is_placed;
    bool has_blocks;
    CirBlockFile file;
    CIR_ARRAY(CirError) errors;
    CIR_ARRAY(CirName) leads; // The units that loading it leads to, in that order.
} CirPackItem;

typedef struct CirPacking {
    CirPackDesc desc;
    CirHeap *heap;
    CirArena arena;
    CirDiagnostics *diagnostics;
    CirAssetsDesc assets;
    CirRoots roots;
    CirPluginSet plugins;
    CirBundle base;
    const CirUses *uses;
    CirBuffer uses_storage;

    CIR_ARRAY(CirPackItem *) items;
    CirMap by_key;            // See cir_pack_key.
    uint32_t game_count;      // The items after these are only for the tests.
    CIR_ARRAY(CirText) packs; // Those written, from the bundle's folder.
    uint64_t packed_bytes;
    uint32_t packed_count;
    bool ran_out_of_memory;
} CirPacking;

// Does it all, and says what it has made. Whatever fails, the last output stays as it was.
bool cir_pack(CirHeap *heap, const CirPackDesc *desc);

// Each adds items, for cir_packing_gather.
bool cir_packing_want_game(CirPacking *packing);
bool cir_packing_want_tests(CirPacking *packing);

// Adds the item for a resource's unit, unless there is one. `user` and `type` may be NULL.
void cir_packing_want(CirPacking *packing, CirPackItem *user, CirName resource,
                      const CirResourceType *type, bool is_guess);

// Whether a unit's file lies in the project's own folder.
bool cir_packing_is_own(const CirPacking *packing, const char *unit);

// NULL if there is none.
CirPackItem *cir_packing_find(const CirPacking *packing, CirName unit, CirName language);

// Gives every item its blocks, and adds all that they lead to.
bool cir_packing_gather(CirPacking *packing);

// For one item that has its blocks.
void cir_packing_derive(CirPacking *packing, CirPackItem *item);

// The programs that the items' render_configs would draw the items' shaders with.
void cir_packing_want_programs(CirPacking *packing);

// The first writes a bundle's packs under its folder, and the second the one file of another kind.
bool cir_packing_write_packs(CirPacking *packing, const char *folder, CirError *error);
bool cir_packing_write_overlay(CirPacking *packing, const char *path, CirError *error);

// The packs, the player and all else, into a new folder.
bool cir_packing_write_bundle(CirPacking *packing, const char *folder, CirError *error);

// What `desc.output` names, with links followed.
CirPath cir_packing_output(const CirPacking *packing);

// Fails if replacing the output would lose anything but an earlier output.
bool cir_packing_check_output(CirPacking *packing, CirError *error);

// Writes `desc.output`, but only once the game has been seen to start from it.
bool cir_packing_deliver(CirPacking *packing);

// Copies what the files in `programs` need and what the engine loads by itself, with licences.
bool cir_packing_add_libraries(CirPacking *packing, const char *folder, const char *const *programs,
                               uint32_t count, CirError *error);

// `libraries` are real paths.
bool cir_packing_add_licences(CirPacking *packing, const char *folder, const char *const *libraries,
                              uint32_t count, CirError *error);

// Makes the folder that `to` lies in.
bool cir_packing_copy(const char *from, const char *to, CirError *error);

// Lives as long as the packing. "" when memory runs out, which the packing notes.
const char *cir_packing_keep(CirPacking *packing, const char *text);
