// script/cplus/binding/binding.h: what the files of this folder share.
#pragma once

#include "base/map.h"
#include "script/cplus/binding/calls.h"
#include "script/cplus/binding/copy.h"
#include "script/cplus/binding/passing.h"

#include <string.h>

enum {
    CIR_CPLUS_SCRATCH_ARENAS = 32
};

struct CirCplusBinding {
    CirContext *context;
    CirArena arena;
    const CirCplusCatalogue *catalogue;
    CirCplusPassing passing;
    CirBuffer line; // Of a print.
    CirMap failed_effects;

    // A call may run scripts that call the engine in turn, so each depth has its own scratch.
    CirArena scratch[CIR_CPLUS_SCRATCH_ARENAS];
    uint32_t depth;
};

// A C+ type, with its class looked up.
typedef struct CirCplusLinkedType {
    CirCplusType type;
    const CirCplusClass *handles; // NULL unless it is a handle of a known class.
    uint32_t slot_count;
    bool is_plain; // Its slots have the same bytes as the engine's value.
} CirCplusLinkedType;

typedef struct CirCplusLink {
    const CirCplusEntry *entry; // NULL for all but a call to the engine.
    const CirCplusLinkedType *arguments;
    uint32_t argument_count;
    CirCplusLinkedType result;
    CirPosition position;
    bool is_plain; // A function with nothing to convert, which is how most calls go.
} CirCplusLink;

struct CirCplusLinks {
    uint32_t count;
    CirCplusLink links[]; // One for each import.
};

// A call that is under way. A method finds its handle's value in `receiver`, and what follows the
// handle in `arguments`.
typedef struct CirCplusCall {
    CirCplusBinding *binding;
    const CirCplusEntry *entry;
    CirCplusCopier scratch;
    CirError *error;
    CirCplusValue *receiver; // NULL for a none, which only an `any` or a `table` may be.
    const CirValue *arguments;

    CirAny result;
    bool gives_part;     // The result points into the receiver, and is not to be copied.
    bool gives_receiver; // So that calls can be chained.
    size_t work;         // In bytes, besides the scratch's.
} CirCplusCall;

CirCplusLinkedType cir_cplus_link_type(const CirCplusBinding *binding, CirCplusType type);

// Converts the arguments, calls, and converts the result. A failure is left in the context, as an
// API function leaves its own. Gives the bytes of work done.
size_t cir_cplus_marshal(CirCplusBinding *binding, const CirCplusLink *link, CirCplusSlot *slots);

// What slots hold. Gives a passing handle's value too, or NULL. Fails if that is stale.
bool cir_cplus_load(const CirCplusBinding *binding, const CirCplusLinkedType *type,
                    const CirCplusSlot *slots, CirAny *any, CirCplusValue **value, CirError *error);

// The reverse, for the call's result. It converts where it can.
bool cir_cplus_store(CirCplusCall *call, const CirCplusLinkedType *type, CirCplusSlot *slots);

// A table that holds one plain value, as that value. Anything else is left as it is.
CirAny cir_cplus_unwrap(CirAny any);

// Pitch, yaw and roll.
CirVec3 cir_cplus_degrees(CirQuat rotation);

// What kind of value it is, in a word.
const char *cir_cplus_kind_word(const CirAny *any);

// As print shows it.
void cir_cplus_write_any(CirContext *context, const CirAny *any, CirBuffer *text);

// Up to three slots. Each size is a constant, so that none is a call to memcpy.
static inline void cir_cplus_move_plain(void *to, const void *from, uint32_t slot_count)
{
    if (slot_count == 3) {
        memcpy(to, from, 3 * sizeof(CirCplusSlot));
    } else if (slot_count == 2) {
        memcpy(to, from, 2 * sizeof(CirCplusSlot));
    } else if (slot_count == 1) {
        memcpy(to, from, sizeof(CirCplusSlot));
    }
}

// A copier into the memory of the call's receiver. Add its `bytes` to the call's `work`.
static inline CirCplusCopier cir_cplus_receiver_copier(CirCplusCall *call)
{
    return (CirCplusCopier){
        .passing = &call->binding->passing, .value = call->receiver, .error = call->error};
}
