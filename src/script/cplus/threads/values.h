// script/cplus/threads/values.h: a variable's value, as it is saved, and as an edit converts it.
#pragma once

#include "script/cplus/threads/shape.h"

enum {
    CIR_CPLUS_OWNER_NOBODY,
    CIR_CPLUS_OWNER_GLOBALS,
    CIR_CPLUS_OWNER_FRAMES, // Plus the index of a frame.
};

// What a waiting thread holds in place of an address.
typedef struct CirCplusReference {
    uint32_t owner;
    uint32_t variable; // Of the owner's.
    uint32_t item;     // Of an array, row by row.
    uint32_t part;     // Of a vector.
} CirCplusReference;

// As many as it has slots, unless it is a reference.
static inline uint64_t cir_cplus_type_words(CirCplusType type)
{
    return type.is_reference ? sizeof(CirCplusReference) / sizeof(CirCplusSlot)
                             : cir_cplus_type_slots(type);
}

// What a reference that the frame `frame` holds stands for. NULL if there is no such variable.
const CirCplusVariable *cir_cplus_referent(const CirCplusShape *shape, const CirCplusWords *thread,
                                           uint32_t frame, CirCplusReference reference);

// Whether a reference of this type may stand for that item of the variable, which may be NULL.
bool cir_cplus_may_refer(CirCplusType type, const CirCplusVariable *variable,
                         CirCplusReference reference);

// Equal values give equal bytes: there is one NaN, and a string ends at its end. It takes no more
// bytes than the words do, and gives where they end.
uint8_t *cir_cplus_save_value(uint8_t *bytes, const CirCplusVariable *variable,
                              const CirCplusSlot *words);
bool cir_cplus_restore_value(CirStateReader *reader, CirCplusType type, CirCplusSlot *words,
                             CirError *error);

// The fewest bytes that this many words can be saved in.
static inline size_t cir_cplus_least_bytes(size_t word_count)
{
    return word_count / CIR_CPLUS_STRING_SLOTS;
}

// Reads the count of some things, and fails unless what is left has `least_size` bytes for each.
bool cir_cplus_read_count(CirStateReader *reader, size_t least_size, uint32_t *count,
                          CirError *error);

// Whether a value outlives this change of its type: an int to a float, or an array to another size.
bool cir_cplus_can_convert(CirCplusType from, CirCplusType to);

// For such types, other than references. Leaves alone the items that `from` lacks.
void cir_cplus_convert_value(CirCplusType from, const CirCplusSlot *old, CirCplusType to,
                             CirCplusSlot *converted);
