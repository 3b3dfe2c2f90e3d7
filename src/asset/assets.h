// asset/assets.h: reference-counted resources that load in the background and reload when edited.
//
//     CirAssets *assets = cir_assets_create(&(CirAssetsDesc){heap, registry, diagnostics,
//                                                            .project = "game"}, &error);
//     CirResource *fox = cir_assets_acquire(assets, &cir_model_resource, cir_name("fox.glb"));
//     if (cir_assets_wait(assets, fox)) {
//         const CirModel *model = cir_resource_data(fox);
//     }
//     CirChanges changes = cir_assets_update(assets); // Between ticks.
//
// A resource loads, and keeps alive, each resource that its data names, unless the field is lazy.
// A version appears only once all of those have loaded or failed. After a broken edit the last good
// version stays, and a file that is broken or missing at first loads when it is mended.
//
// Threads: the one that created it. cir_assets_find and the cir_resource_ functions may also be
// called from jobs that this thread is waiting for.
#pragma once

#include "base/diagnostics.h"
#include "base/heap.h"
#include "base/path.h"
#include "cirrate/module.h"

typedef struct CirAssets CirAssets;
typedef struct CirResource CirResource;
typedef struct CirPipe CirPipe;

typedef struct CirAssetsDesc {
    CirHeap *heap;
    const CirRegistry *registry;
    CirDiagnostics *diagnostics; // Gets what is wrong with content, during waits and updates.

    // Give one of these two, as the user typed it. With `loose_file` there need be no project:
    // names are relative to the project around the file, or else to its folder, and may leave it
    // with `..`; the cache is the user's, and nothing is written beside the file.
    const char *project;
    const char *loose_file;

    // The shared libraries whose modules end the registry, for the compiler to load too. Each path
    // must differ from one build to the next, and outlast its use here.
    const char *const *plugins;
    uint32_t plugin_count;

    const char *const *mounts; // Folders and zip files over the project. A later one wins.
    uint32_t mount_count;
    const char *cache;     // NULL: PROJECT/.cirrate, or the user's cache if that is read-only.
    uint32_t worker_count; // Of the compiler. 0: one for each core.
    bool no_reload;        // Files are not watched.

    // Resources that have lost their last reference stay loaded, up to this many bytes of compiled
    // data with all that they name. The longest unused go first, and all go at any edit.
    size_t spare_bytes;

    // For tests: runs on a thread in place of the cirrate-compile process, until `pipe` closes.
    void (*serve)(void *context, CirPipe *pipe);
    void *context;
} CirAssetsDesc;

// Returns at once, while the compiler starts. Fails if a folder or a mount cannot be used.
CirAssets *cir_assets_create(const CirAssetsDesc *desc, CirError *error);

// Frees every resource, released or not, and ends the compiler. Accepts NULL.
void cir_assets_destroy(CirAssets *assets);

// Has the next updates unload every resource that has no references.
void cir_assets_drop_spares(CirAssets *assets);

// Adds a reference, and starts loading if it is the first. `name` must come from cir_name, so that
// its text is known. With a NULL `type`, the resource is whatever its file compiles to. Gives NULL
// for the name 0; and, after reporting it, if memory runs out or the name is of another type.
CirResource *cir_assets_acquire(CirAssets *assets, const CirResourceType *type, CirName name);

// Where a resource was asked for. What is wrong with its file as a whole is first reported there.
typedef struct CirAssetsBlame {
    CirName file; // 0: unknown.
    CirPlace place;
    bool is_optional; // A missing file is not reported, since the asker deals with that.
} CirAssetsBlame;

typedef struct CirAssetsAsker {
    CirAssetsBlame (*blame)(void *context, const CirResourceType *type); // May be NULL.
    void *context;
} CirAssetsAsker;

// Says who is behind the acquisitions that follow, and gives the asker to put back afterwards. It
// is consulted only for a resource that is new, or of the wrong type. Accepts NULL.
CirAssetsAsker cir_assets_set_asker(CirAssets *assets, CirAssetsAsker asker);

// Both accept NULL. A resource with no references left is freed by the next update, unless
// `spare_bytes` has room for it.
void cir_assets_retain(CirAssets *assets, CirResource *resource);
void cir_assets_release(CirAssets *assets, CirResource *resource);

// A resource that has been acquired or is spare, or that a loaded one names; else NULL. Adds no
// reference.
CirResource *cir_assets_find(const CirAssets *assets, CirName name);

// The data of such a resource, or NULL if it has none or is of another type.
const void *cir_assets_data(const CirAssets *assets, const CirResourceType *type, CirName name);

// Waits until the resource and all that it names have loaded or failed. True if it has data. It
// never replaces a version, so a tick may call it. Accepts NULL, and gives false. It does not
// wait for what is made in the background: see background.h.
bool cir_assets_wait(CirAssets *assets, CirResource *resource);

// The same for every resource.
void cir_assets_wait_all(CirAssets *assets);

// Has each cir_assets_wait end by calling this, whether or not the resource had loaded already.
typedef void CirWaitWatcher(void *context, const CirResource *resource);
void cir_assets_watch_waits(CirAssets *assets, CirWaitWatcher *watcher, void *context);

// Checks every file now, whether or not it is watched, and waits until what has changed is ready
// for the next update.
void cir_assets_refresh(CirAssets *assets);

typedef enum CirChangeKind {
    CIR_CHANGE_LOADED, // Has its first data, from this update or from a wait since the last.
    CIR_CHANGE_RELOADED,
    CIR_CHANGE_UNLOADED, // Had data, and is neither referred to nor spare.
} CirChangeKind;

typedef struct CirChange {
    CirChangeKind kind;
    CirName name;
    const CirResourceType *type;
    CirResource *resource; // NULL once unloaded.
    const void *previous;  // The data that it had, or NULL.
    CirName edited; // For a reload: the file that was edited, which may be one it includes. Or 0.
    uint32_t edit_serial; // The same for all that follows from one edit, however late.
} CirChange;

// A resource comes after those that it names.
typedef struct CirChanges {
    const CirChange *items;
    uint32_t count;
} CirChanges;

// Swaps in what is new and reports its diagnostics. The list, and the data that was replaced, stay
// valid until the next update. With no news it takes no lock and allocates nothing.
CirChanges cir_assets_update(CirAssets *assets);

// While this is on, a resource that a tick might read keeps the version that it has. The update
// after it is turned off brings what has been edited meanwhile.
void cir_assets_hold_edits(CirAssets *assets, bool holds);

// True if an update has something to do. One atomic read, from any thread.
bool cir_assets_has_news(const CirAssets *assets);

// Whether the latest compile of some file that is in use gave this error.
bool cir_assets_is_fault(CirAssets *assets, const CirError *error);

// Goes up each time that a resource is replaced by a new version, or has failed and is mended.
// A type that `is_presentation` does not count.
uint64_t cir_assets_reload_count(const CirAssets *assets);

// The name of a file that the user typed on the command line: a `core/` path, a path within the
// project, or a path from the working folder. For `loose_file`, pass that same text.
bool cir_assets_name_file(const CirAssets *assets, const char *typed, CirName *name,
                          CirError *error);

// Where the source of a resource is, as a path that opens from the working folder: for errors that
// are found after loading. Takes the text of a name.
CirPath cir_assets_locate(const CirAssets *assets, const char *name);

// The folder of compiled data, where other disposable files may go too.
const char *cir_assets_cache(const CirAssets *assets);

typedef enum CirResourceState {
    CIR_RESOURCE_LOADING,
    CIR_RESOURCE_READY,  // Has data. A broken edit leaves it so.
    CIR_RESOURCE_FAILED, // Has never had data. It turns ready if its file is mended.
} CirResourceState;

CirResourceState cir_resource_state(const CirResource *resource);

// A checked value of the type's `data` schema, or NULL. It stays readable through the update that
// replaces it, and until the one after. Accepts NULL.
const void *cir_resource_data(const CirResource *resource);

// 0 without data; rises with each new version.
uint32_t cir_resource_version(const CirResource *resource);

// Equal for the same compiled data. 0 without any. Accepts NULL.
uint64_t cir_resource_checksum(const CirResource *resource);

CirName cir_resource_name(const CirResource *resource);

// NULL only if it was acquired with no type and has not loaded.
const CirResourceType *cir_resource_type(const CirResource *resource);
