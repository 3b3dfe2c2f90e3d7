// asset/message.h: what the engine and cirrate-compile say to each other.
//
// On the pipe, a message is a CirMessageFrame and then a CirMessage, packed by its schema.
#pragma once

#include "asset/roots.h"
#include "base/buffer.h"
#include "base/error_filter.h"

// A diagnostic, in a form that packs.
typedef struct CirNote {
    CirText path;
    CirText message;
    CirPlace place;
    uint32_t code; // CirErrorCode
    bool is_warning;
} CirNote;

extern const CirType cir_type_note;

// What to say when there is no memory to say more.
extern const CirNote cir_note_out_of_memory;

// Copies the error's texts into the arena. False when memory runs out.
bool cir_note_keep(CirArena *arena, const CirError *error, CirNote *note);

CirError cir_note_to_error(const CirNote *note);

// A unit that was being compiled when an earlier compiler died.
#define CIR_CAUSE_OVERDUE "out of time"

typedef struct CirSuspect {
    CirText unit;
    CirText cause; // Empty: compile it with nothing else running. Else that too died, of this.
} CirSuspect;

typedef struct CirSetup {
    CirRoots roots;
    CIR_LIST(CirText) plugins; // As in CirAssetsDesc.
    CIR_LIST(CirSuspect) suspects;
    uint32_t worker_count;
    bool watches;
} CirSetup;

// One of several parts of a build. Zero is the whole.
typedef struct CirShard {
    uint32_t index; // From 0.
    uint32_t count;
} CirShard;

typedef enum CirMessageKind {
    // To the compiler.
    CIR_MESSAGE_SETUP,   // setup. Comes first, once.
    CIR_MESSAGE_REQUEST, // unit, type, is_forced. Gets a RESULT now, and another after each edit.
    CIR_MESSAGE_FORGET,  // unit
    CIR_MESSAGE_REFRESH, // serial. Gets a RESULT for each requested unit, and then DONE.
    CIR_MESSAGE_BUILD,   // shard. Gets a RESULT for each unit with something to say, then DONE.
    CIR_MESSAGE_INSPECT, // unit, which may name a part. Gets a RESULT, and then DONE.

    CIR_MESSAGE_SURVEY, // Gets DONE, whose block is a CirUses unless a RESULT has said why not.

    CIR_MESSAGE_LANGUAGES, // text: whose variants the units that start from now on use.

    // For tools.
    CIR_MESSAGE_OVERRIDE, // unit: a file. text stands in for it; or with is_missing, no longer
                          // does.
    CIR_MESSAGE_CHECK,    // serial, unit: a file. Gets its RESULT, then DONE with the unit that was
                          // run.
    CIR_MESSAGE_DESCRIBE, // serial. Gets DONE, whose text is the schemas of the source files.

    // From the compiler.
    CIR_MESSAGE_STARTED,  // unit, done_count, unit_count: it was not in the cache.
    CIR_MESSAGE_RESULT,   // unit, key, notes, serial, is_missing; text: its file of blocks, if any.
    CIR_MESSAGE_DONE,     // notes; and serial, or done_count: the units built, or text: JSON.
    CIR_MESSAGE_REFUSED,  // notes: why the setup cannot be used.
    CIR_MESSAGE_OVERDUE,  // unit, text: its cause as a suspect. The compiler then ends.
    CIR_MESSAGE_PAUSED,   // unit: it was cancelled, or waits for another and will be STARTED again.
    CIR_MESSAGE_EXPECTED, // unit: an edit has a RESULT on its way. text: the unit that it follows.
    CIR_MESSAGE_PROGRESS, // unit, fraction; text: the step.
    CIR_MESSAGE_DRAFT,    // unit, key, block: a main output to use until the RESULT.
    CIR_MESSAGE_WARNING,  // notes: one, which concerns no unit.
} CirMessageKind;

typedef struct CirMessage {
    uint32_t kind; // CirMessageKind

    // In a RESULT, counts the edits so far: a fault that several units share is shown once for
    // each.
    uint32_t serial;

    CirText unit;
    CirName type;
    uint64_t key; // Equal for results that are the same.
    CirText text;
    CirText edited; // In a RESULT: the file that changed since the last good one, if known.
    CIR_LIST(CirNote) notes;
    uint32_t done_count;
    uint32_t unit_count;
    bool is_forced; // The cached result would not load, so compile it again. A RESULT repeats it.
    bool is_missing;
    bool is_provisional; // Another RESULT follows this one.
    float fraction;
    CIR_LIST(uint8_t) block;
    CirSetup setup;
    CirShard shard;
} CirMessage;

typedef struct CirMessageFrame {
    uint64_t size; // Of what follows.
    uint64_t padding;
} CirMessageFrame;

// Appends a frame and the message.
bool cir_message_write(const CirMessage *message, CirBuffer *stream);

// Checks the bytes that follow a frame, which are aligned to 16. NULL if they are no message.
const CirMessage *cir_message_open(const void *bytes, size_t size);
