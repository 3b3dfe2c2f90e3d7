// compile/shader/spirv.h: the little editing that SPIR-V needs once glslang has written it.
#pragma once

#include "base/arena.h"
#include "cirrate/error.h"

#include <spirv.h>

typedef struct CirSpirv {
    uint32_t *words;
    uint32_t word_count;
    bool *is_used; // For each id: whether any function mentions it.
} CirSpirv;

// Copies the code into `arena`, and finds what it uses.
bool cir_spirv_open(CirSpirv *spirv, CirArena *arena, const void *code, size_t size,
                    CirError *error);

// Points to the value of an id's decoration, or is NULL.
uint32_t *cir_spirv_decoration(const CirSpirv *spirv, uint32_t id, SpvDecoration decoration);

// The index of the word that holds the offset of a block's member, or 0.
uint32_t cir_spirv_member_offset_word(const CirSpirv *spirv, uint32_t block, uint32_t member);

// These two move the words that follow what they remove.
void cir_spirv_remove_decoration(CirSpirv *spirv, uint32_t id, SpvDecoration decoration);
void cir_spirv_remove_variable(CirSpirv *spirv, uint32_t id);

// Holds the code to the rules of Vulkan 1.3, some of which glslang does not know.
bool cir_spirv_validate(const CirSpirv *spirv, CirError *error);
