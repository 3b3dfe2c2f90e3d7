// script/cplus/vm/values.h: reads, writes and moves the values that lie in slots.
//
// A move reads all of its source before it writes, so the two may overlap.
#pragma once

#include "script/cplus/arithmetic.h"
#include "script/cplus/type.h"

_Static_assert(CIR_CPLUS_STRING_SIZE == CIR_CPLUS_STRING_SLOTS * sizeof(CirCplusSlot),
               "a string fills its slots");

static inline CirCplusVector cir_cplus_get_vector(const CirCplusSlot *slots)
{
    return (CirCplusVector){slots[0].number, slots[1].number, slots[2].number};
}

static inline void cir_cplus_put_vector(CirCplusSlot *slots, CirCplusVector vector)
{
    slots[0].number = vector.x;
    slots[1].number = vector.y;
    slots[2].number = vector.z;
}

static inline CirEntity cir_cplus_get_handle(const CirCplusSlot *slots)
{
    return (CirEntity){slots[0].bits, slots[1].bits};
}

static inline void cir_cplus_put_handle(CirCplusSlot *slots, CirEntity handle)
{
    slots[0].bits = handle.index;
    slots[1].bits = handle.generation;
}

// None is none, whatever its index.
static inline bool cir_cplus_equal_handle(CirEntity left, CirEntity right)
{
    return left.generation == right.generation && (left.index == right.index || !left.generation);
}

// For a `kind` that is a constant, this compiles to just the loads and stores.
static inline void cir_cplus_move(CirCplusKind kind, CirCplusSlot *to, const CirCplusSlot *from)
{
    switch (kind) {
    case CIR_CPLUS_VOID:
        break;
    case CIR_CPLUS_INT:
    case CIR_CPLUS_FLOAT:
        *to = *from;
        break;
    case CIR_CPLUS_VECTOR:
        cir_cplus_put_vector(to, cir_cplus_get_vector(from));
        break;
    case CIR_CPLUS_STRING:
        memmove(to, from, CIR_CPLUS_STRING_SIZE);
        break;
    case CIR_CPLUS_HANDLE:
        cir_cplus_put_handle(to, cir_cplus_get_handle(from));
        break;
    }
}
