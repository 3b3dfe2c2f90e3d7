// script/cplus/type.h: the types of C+, how their values lie in memory, and the language's limits.
//
// Every value is a run of 32-bit slots with no pointer in it, so a frame or an entity's globals may
// be copied anywhere. All zeros is every type's first value.
#pragma once

#include "cirrate/schema.h"

typedef union CirCplusSlot {
    int32_t integer;
    uint32_t bits;
    float number;
} CirCplusSlot;

enum {
    CIR_CPLUS_VECTOR_SLOTS = 3,
    CIR_CPLUS_HANDLE_SLOTS = 2, // An index and a generation. Generation 0 is none.

    // UTF-8, ended by a zero byte. The bytes after that are junk, so never save or compare them.
    CIR_CPLUS_STRING_SLOTS = 64,
    CIR_CPLUS_MAX_STRING_BYTES = 255,

    CIR_CPLUS_MAX_GLOBAL_SLOTS = 16 << 20, // Of one script.
    CIR_CPLUS_MAX_FRAME_SLOTS = 4 << 20,   // Of one function.
    CIR_CPLUS_MAX_PARAMETERS = 32,
    CIR_CPLUS_MAX_NESTING = 256, // Of blocks, of expressions and of includes.
};

typedef enum CirCplusKind {
    CIR_CPLUS_VOID,
    CIR_CPLUS_INT,
    CIR_CPLUS_FLOAT,
    CIR_CPLUS_VECTOR,
    CIR_CPLUS_STRING,
    CIR_CPLUS_HANDLE,
} CirCplusKind;

typedef struct CirCplusType {
    CirName class_name;    // A handle's, such as "entity".
    uint32_t kind;         // CirCplusKind
    uint32_t rows;         // An array's first dimension. 0: no array.
    uint32_t columns;      // Its second. 0: it has one.
    uint32_t is_reference; // A parameter such as `int &x`: one slot, which holds an address.
} CirCplusType;

// An address counts slots from the start of the thread's stack, or with this bit, of the globals.
#define CIR_CPLUS_GLOBAL_ADDRESS 0x80000000U

static inline uint32_t cir_cplus_kind_slots(CirCplusKind kind)
{
    static const uint8_t slots[] = {
        [CIR_CPLUS_VOID] = 0,
        [CIR_CPLUS_INT] = 1,
        [CIR_CPLUS_FLOAT] = 1,
        [CIR_CPLUS_VECTOR] = CIR_CPLUS_VECTOR_SLOTS,
        [CIR_CPLUS_STRING] = CIR_CPLUS_STRING_SLOTS,
        [CIR_CPLUS_HANDLE] = CIR_CPLUS_HANDLE_SLOTS,
    };
    return slots[kind];
}

// 1 for what is no array.
static inline uint64_t cir_cplus_type_items(CirCplusType type)
{
    return (uint64_t)CIR_MAX(type.rows, 1) * CIR_MAX(type.columns, 1);
}

static inline uint64_t cir_cplus_type_slots(CirCplusType type)
{
    return type.is_reference ? 1 : cir_cplus_type_items(type) * cir_cplus_kind_slots(type.kind);
}

static inline bool cir_cplus_type_equals(CirCplusType left, CirCplusType right)
{
    return left.kind == right.kind && left.class_name == right.class_name &&
           left.rows == right.rows && left.columns == right.columns &&
           left.is_reference == right.is_reference;
}

typedef struct CirCplusTypeText {
    char text[96];
} CirCplusTypeText;

// As a script spells it: "float", "entity", "int[4][2]", "vector &".
CirCplusTypeText cir_cplus_type_text(CirCplusType type);
