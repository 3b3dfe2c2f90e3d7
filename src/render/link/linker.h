// render/link/linker.h: the steps of cir_link, for this folder alone.
#pragma once

#include "base/suggest.h"
#include "render/link/link.h"

// Where a uniform block of some stage has been put.
typedef struct CirBlockPlace {
    uint64_t signature;
    uint32_t slot;
    uint32_t offset;
} CirBlockPlace;

typedef struct CirLinker {
    const CirLinkSubject *subject;
    const CirGraph *graph;
    const CirGraphPass *pass;
    CirArena *arena;
    CirDiagnostics *diagnostics;
    CirLinkage *link;
    CirBlockPlace *blocks; // With room for every binding of every stage.
    uint32_t block_count;
    const CirProgram *program; // The stage that is being linked.
} CirLinker;

// Reports an error at a declaration in GLSL, as an expression that is always false.
#define cir_linker_fail(linker, code, declaration, ...)                                            \
    cir_report((linker)->diagnostics, code, cir_declaration_position(declaration), __VA_ARGS__)

// link.c: the slot's number, which is 0 after an error.
uint32_t cir_link_add_slot(CirLinker *linker, const CirLinkedSlot *slot);

// blocks.c
CirBlockPlace cir_link_place_block(CirLinker *linker, const CirLinkedSlot *block);

// uniforms.c
bool cir_link_block(CirLinker *linker, const CirProgramBinding *binding, CirLinkedSlot *slot);
void cir_link_constants(CirLinker *linker, const CirProgram *program, CirGpuShader *shader);

// resources.c
bool cir_link_resource(CirLinker *linker, const CirProgramBinding *binding, CirLinkedSlot *slot);

// Whether `name` is `has_x` for some `x` that the pass reads.
bool cir_link_is_flag_of_input(const CirLinker *linker, CirName name);

// stages.c
void cir_link_attributes(CirLinker *linker, const CirProgram *vertex);
void cir_link_varyings(CirLinker *linker, const CirProgram *const programs[CIR_LINK_PROGRAM_COUNT]);
bool cir_link_can_cover_by_alpha(const CirLinker *linker);
void cir_link_targets(CirLinker *linker, const CirProgram *fragment);

// Whether the pass gives its meshes their baked light. GLSL sees it as `has_baked_light`.
bool cir_link_has_baked_light(const CirLinkSubject *subject);

// Whether the layer or modifier has this among its `parameters`, and it is true.
bool cir_link_has_parameter_on(const CirLinker *linker, const char *name);
