// cirrate/system.h: code that runs once a tick, and the state that it keeps outside components.
//
//     static void weather_tick(CirContext *context, void *data, float seconds)
//     {
//         Weather *weather = data;
//         weather->wind += cir_random_range(context, -1, 1) * seconds;
//     }
//     const CirSystem weather_system = {
//         .name = "weather", CIR_PLAIN_STATE(Weather, &weather_type), .tick = weather_tick};
//
// That is all it takes to be saved, rewound, hashed and compared, field by field and by name. Data
// with no fixed size gives `save`, `restore` and `list` instead.
//
// A game has one copy of each system's data, for all of its worlds, and ticks them in the
// registry's order. A tick reads no clock, file or address. Every callback may be NULL.
#pragma once

#include "cirrate/module.h"

typedef struct CirEntityEvent CirEntityEvent;
typedef struct CirStateLister CirStateLister;
typedef struct CirStateWriter CirStateWriter;

// What is left to read of the bytes that `save` wrote.
typedef struct CirStateReader {
    const uint8_t *bytes;
    size_t size;
} CirStateReader;

struct CirSystem {
    const char *name;
    uint32_t size; // Of its data, which starts as zeros.
    bool is_plain; // The data has no pointers or padding, so is saved and hashed as it is.

    // For plain data: a struct of scalars, as a component's is, that lists every member. Without
    // it, a save file's copy is matched by size alone.
    const CirType *type;

    // `destroy` is also called after a `create` that failed.
    bool (*create)(CirContext *context, void *data, CirError *error);
    void (*destroy)(CirContext *context, void *data);

    // An API call that fails in here is reported once it returns.
    void (*tick)(CirContext *context, void *data, float seconds);

    // Gets every event that any system raises: see cirrate/events.h.
    void (*receive)(CirContext *context, void *data, const CirEntityEvent *event);

    // For data that is not plain. Entities and components are restored before any system is.
    // The bytes go into save files, so they hold no pointer, code or bare CirName, and `restore`
    // checks every count and index. It may be called in another process, or after a `restore` that
    // failed. A system that a save file lacks is destroyed and created afresh.
    bool (*save)(CirContext *context, void *data, CirStateWriter *writer, CirError *error);
    bool (*restore)(CirContext *context, void *data, CirStateReader *reader, CirError *error);

    // Writes what the hash covers. NULL: all that `save` writes.
    bool (*hash)(CirContext *context, void *data, CirStateWriter *writer, CirError *error);

    // For data that is derived from the rest, such as a physics library's world. A rewind or a load
    // reports no changes: `rebuild` is called instead, after all else has been restored.
    //
    // `save_exact` writes what cannot be derived but can be done without, such as contact caches.
    // It is hashed, so it holds no address or padding. `rebuild` reads all of it, with the checks
    // of `restore`; or gets NULL, for a save of another build or of other content.
    bool (*save_exact)(CirContext *context, void *data, CirStateWriter *writer, CirError *error);
    bool (*rebuild)(CirContext *context, void *data, CirStateReader *exact, CirError *error);

    // Passes each value in the bytes that `save` wrote to cir_state_list, for `cirrate diff` and
    // `--check-determinism`. No game need be running. NULL: the bytes are compared as a whole.
    bool (*list)(CirStateReader *reader, CirStateLister *lister, CirError *error);
};

#define CIR_PLAIN_STATE(Struct, schema) .size = sizeof(Struct), .is_plain = true, .type = (schema)

// The system's data in the current world. NULL if the system is not registered.
void *cir_system_data(CirContext *context, const CirSystem *system);

// If memory runs out, the snapshot as a whole fails, so there is nothing to check.
void cir_state_write(CirStateWriter *writer, const void *bytes, size_t size);

// Fails if fewer than `size` bytes are left.
bool cir_state_read(CirStateReader *reader, void *bytes, size_t size, CirError *error);

// As cir_state_read, but points `part` at the bytes where they lie.
bool cir_state_read_part(CirStateReader *reader, size_t size, CirStateReader *part,
                         CirError *error);

// A text with its length. What is read points into the reader's bytes. Write a CirName as its text.
void cir_state_write_text(CirStateWriter *writer, const char *text);
bool cir_state_read_text(CirStateReader *reader, const char **text, CirError *error);

// Lists one value under a path that is the same in every save, such as `state.enemies[2].health`.
// Print numbers in full (%.9g for a float, %.17g for a double), so that any difference shows.
void cir_state_list(CirStateLister *lister, const char *path, const char *format, ...)
    CIR_PRINTF(3);

// Says that something other than a tick has changed the state, or may have: a console's command,
// say. History then takes a snapshot before the next tick, and a recording holds the new state.
// Costs nothing until then. Every API call that WRITES between ticks does this by itself.
void cir_state_note_write(CirContext *context);
