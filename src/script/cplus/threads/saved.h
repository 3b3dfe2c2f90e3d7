// script/cplus/threads/saved.h: the form in which C+ state is saved, and a checked reading of it.
//
//     the format's number, and the totals
//     scripts   each version that is in use, once: its path and its shape
//     homes     each instance's globals, followed by those that its threads on old code see
//     threads   each one's sites and locals, in the order that they began
//     losses    the threads whose scripts are still to be told that they are gone
//
// Each list starts with its count. Values are in the order of their shape, as values.h writes them.
#pragma once

#include "script/cplus/threads/state.h"

enum {
    CIR_CPLUS_SAVE_FORMAT = 1
};

// A byte after each property's value.
typedef enum CirCplusOrigin {
    CIR_CPLUS_ORIGIN_DEFAULT, // So it takes whatever the default is now.
    CIR_CPLUS_ORIGIN_WRITTEN,
    CIR_CPLUS_ORIGIN_SET,
} CirCplusOrigin;

typedef struct CirCplusHomeHeader {
    CirEntity entity;
    uint32_t script;
    uint32_t is_old; // It belongs to the same instance as the one before it.
} CirCplusHomeHeader;

typedef struct CirCplusThreadHeader {
    uint64_t number;
    double ticks_left;
    uint32_t home;
    uint32_t frame_count;
} CirCplusThreadHeader;

typedef struct CirCplusSavedScript {
    const char *path;
    CirCplusShape shape;
} CirCplusSavedScript;

typedef struct CirCplusSavedHome {
    CirCplusHomeHeader header;
    uint32_t own_home; // Its instance's.
    const CirCplusSlot *words;
    const uint8_t *origins; // By global.
} CirCplusSavedHome;

typedef struct CirCplusSavedThread {
    CirCplusThreadHeader header;
    CirCplusWords words;
} CirCplusSavedThread;

typedef struct CirCplusSavedLoss {
    CirEntity entity;
    const char *function;
} CirCplusSavedLoss;

typedef struct CirCplusSaved {
    CirCplusTotals totals;
    CirCplusSavedScript *scripts;
    CirCplusSavedHome *homes;
    CirCplusSavedThread *threads;
    CirCplusSavedLoss *losses;
    uint32_t script_count;
    uint32_t home_count;
    uint32_t thread_count;
    uint32_t loss_count;
} CirCplusSaved;

// Checks every count, index and reference. The result lives as long as the arena and the bytes.
bool cir_cplus_read_saved(CirStateReader *reader, CirArena *arena, CirCplusSaved *saved,
                          CirError *error);

static inline const CirCplusShape *cir_cplus_saved_shape(const CirCplusSaved *saved, uint32_t home)
{
    return &saved->scripts[saved->homes[home].header.script].shape;
}
