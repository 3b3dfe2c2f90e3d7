// asset/stock.h: the inside of CirAssets, which its two threads share.
//
// The loading thread (loader.c) turns the compiler's results into *pending* versions, and asks for
// what those name. The owner's thread (assets.c) makes them current. Both hold `mutex` for every
// function here, and for every field that is not marked otherwise.
#pragma once

#include <stdatomic.h>

#include "asset/background.h"
#include "asset/block_file.h"
#include "asset/overrides.h"
#include "asset/progress.h"
#include "asset/tether.h"
#include "platform/thread.h"

// A file of blocks, alive while a unit or a version uses it.
typedef struct CirSharedFile {
    CirBlockFile file;
    uint32_t user_count;
    uint64_t visit; // The last walk that counted it.
} CirSharedFile;

// What one request to the compiler stands for: a resource, and all of its parts.
typedef struct CirStockUnit {
    CirName name;
    const CirResourceType *type; // What it was first wanted as; may be NULL.
    CirResource *first_resource;
    CirSharedFile *file;  // The last good result, or NULL.
    uint64_t key;         // Of the last result, good or not.
    CirName edited;       // The file whose edit gave `file`, or 0.
    uint32_t edit_serial; // How many edits the compiler had seen by then.
    bool is_answered;
    bool is_acquired;     // Asked for by name, so no content has warned if its file is missing.
    CirAssetsBlame blame; // For its first answer.

    bool is_expected;             // The compiler has another result on its way.
    bool is_unready;              // During an update: one of its new versions has not settled.
    CIR_ARRAY(CirName) followers; // Units that are made from this one, and swap in with it.

    // For one that is only for presentation: see background.h.
    struct CirStockUnit *next_in_background;
    CirBackgroundWork work;
    bool is_set_apart;
} CirStockUnit;

// Nothing waits for such a unit, and its results are no edits.
static inline bool cir_stock_is_background(const CirStockUnit *unit)
{
    return unit->type != NULL && unit->type->is_presentation;
}

typedef struct CirVersion {
    CirSharedFile *file;
    const CirBlock *block;
    struct CirVersion *next_retired;
    uint32_t reference_count;
    CirResource *references[];
} CirVersion;

struct CirResource {
    // Written only by the owner's thread, once that can see the resource. It reads them unlocked.
    CirName name;
    const CirResourceType *type;
    CirResourceState state;
    uint32_t version_number;
    const void *data;

    CirVersion *current;
    CirVersion *pending;
    CirStockUnit *unit;
    CirResource *next_in_unit;
    CirResource *next_arrival;
    CirResource *next_unused; // Also links the retired.
    CirResource *next_spare;
    uint32_t user_count;
    uint64_t visit; // The last walk that came this way.
    bool is_answered;
    bool is_arrival;
    bool is_listed_unused;
    bool is_kept_through_change; // See plugin_change.h.
};

// What the compiler has said about a unit.
typedef struct CirUnitNote {
    CirName unit;
    uint32_t serial; // Of the edit.
    CirError error;
} CirUnitNote;

typedef CIR_ARRAY(CirError) CirErrorList;
typedef CIR_ARRAY(CirChange) CirChangeList;

// See inquiry.h.
typedef struct CirInquiry {
    CirOverrides *overrides;    // NULL until there is one.
    const CirMessage *question; // NULL unless the owner's thread waits for its answer.
    CirBuffer *answer;          // Gets the text of that. May be NULL.
    CIR_ARRAY(CirUnitNote) notes;
    CirErrorList problems;
    CirName trimmed; // With the next: see cir_assets_load_without.
    const CirResourceType *const *left_out;
} CirInquiry;

struct CirAssets {
    CirHeap *heap;
    const CirRegistry *registry;
    CirDiagnostics *diagnostics;
    size_t spare_bytes;
    CirTether *tether;
    CirThread loader;
    bool has_loader;
    atomic_bool has_news;

    CirMutex mutex;
    CirCondition changed;
    CirMap resources;
    CirMap units;
    CirResource *first_arrival; // Answered, but not yet made current.
    CirResource *last_arrival;
    CirResource *first_unused;
    CirErrorList errors;               // Not yet reported.
    CIR_ARRAY(CirUnitNote) edit_notes; // Held back until it is known which units are still used.
    bool is_edited; // A loaded unit has changed, and no update has finished with that yet.
    CirMap shown;   // The notes that have been queued since the edit `shown_serial`.
    uint32_t shown_serial;
    CirMap faults; // From the hash of an error to the unit whose latest result has it.
    CirProgress progress;
    CirName languages; // See variants.h.
    CirInquiry inquiry;
    CirStockUnit *first_in_background;
    uint32_t unanswered_count; // Of units that are not in the background.
    uint32_t refresh_asked;
    uint32_t refresh_done;
    bool ran_out_of_memory;
    bool has_started; // Until then nothing is sent, since a new compiler is told of every unit.
    bool has_no_compiler;

    // The owner's thread only.
    CirMap visible;
    CirAssetsAsker asker;
    CirResource *first_spare;   // The latest to be used comes first. See spares.h.
    CirChangeList changes;      // What the last update gave.
    CirChangeList next_changes; // What the next will give.
    CirVersion *retired_versions;
    CirResource *retired_resources;
    uint64_t visit;
    uint64_t reload_count;
    bool shows_progress;
    bool holds_edits;
    CirWaitWatcher *wait_watcher;
    void *wait_watcher_context;
};

// Adds a user. NULL, with an error queued, if that cannot be done.
CirResource *cir_stock_acquire(CirAssets *assets, const CirResourceType *type, CirName name);
void cir_stock_release(CirAssets *assets, CirResource *resource);

// Leaves a resource that has no users for the next update to deal with.
void cir_stock_list_unused(CirAssets *assets, CirResource *resource);

// Takes a resource that has no users out of the stock, but does not free it.
void cir_stock_remove(CirAssets *assets, CirResource *resource);

// Gives each resource of a unit what its latest result holds for it.
void cir_stock_answer(CirAssets *assets, CirStockUnit *unit);

// For a unit that has left the stock, or whose stock is ending.
void cir_stock_free_unit(CirAssets *assets, CirStockUnit *unit);

void cir_stock_request(CirAssets *assets, const CirStockUnit *unit, bool is_forced);
void cir_stock_send_languages(CirAssets *assets);

// A version is let go in two steps, so that its data can outlast its hold on other resources.
void cir_stock_release_references(CirAssets *assets, CirVersion *version);
void cir_stock_free_version(CirAssets *assets, CirVersion *version);

// Accepts NULL.
void cir_stock_release_file(CirAssets *assets, CirSharedFile *file);

// Moves an error that has no line to where the resource was asked for, if that is known.
void cir_stock_blame(const CirAssets *assets, CirAssetsBlame blame, CirError *error);

// Queues a diagnostic for the owner's thread.
void cir_stock_report(CirAssets *assets, const CirError *error);

// The same, unless it has been queued since the last edit.
void cir_stock_report_note(CirAssets *assets, const CirUnitNote *note);

// Queues the notes that edits have caused, except those about units that have gone.
void cir_stock_finish_edit(CirAssets *assets);

// For the owner's thread: shows the progress, and waits for the loading thread's next step.
void cir_stock_wait_for_loader(CirAssets *assets);

// Fails all that waits for the compiler, and all that is asked for from now on.
void cir_loader_give_up(CirAssets *assets);

// For the owner's thread, without the lock. Stopping accepts a thread that is not running.
bool cir_loader_start(CirAssets *assets, CirError *error);
void cir_loader_stop(CirAssets *assets);
