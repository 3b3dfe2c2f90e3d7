// compile/shader/reflect.h: describes compiled code by name, and refuses what cannot be bound.
#pragma once

#include "asset/program.h"
#include "compile/shader/glsl_tokens.h"
#include "compile/shader/spirv.h"

#include <spirv_cross_c.h>

// Fills all of `program` but its stage, with lists in the job's arena. On the way it numbers the
// bindings, supplies locations, and removes from the code the inputs and resources never used.
bool cir_reflect_program(CirCompileJob *job, const CirGlslTokens *tokens, CirSpirv *spirv,
                         CirProgram *program);

// The rest is shared by the reflect_*.c files.

typedef struct CirReflection {
    CirCompileJob *job;
    const CirGlslTokens *tokens;
    CirSpirv *spirv;
    CirProgram *program;
    spvc_compiler compiler;
    spvc_resources resources;
} CirReflection;

typedef struct CirReflected {
    const spvc_reflected_resource *items;
    uint32_t count;
} CirReflected;

CirReflected cir_reflect_list(const CirReflection *reflection, spvc_resource_type type);

// `token` is where the name was declared, or NULL.
CirDeclaration cir_reflect_declare(const CirReflection *reflection, const char *name,
                                   const CirGlslToken *token);

// The declaration of a resource or of an input or output. A block goes by the name of its type.
CirDeclaration cir_reflect_declare_global(const CirReflection *reflection,
                                          const spvc_reflected_resource *resource);

// The declaration of one member of a block.
CirDeclaration cir_reflect_declare_member(const CirReflection *reflection, spvc_type_id block,
                                          uint32_t index);

// Reports `"name" problem` at the declaration, and gives false.
bool cir_reflect_refuse(const CirReflection *reflection, const CirDeclaration *declaration,
                        const char *problem);

// False for a struct, and for numbers that do not have 32 bits.
bool cir_reflect_scalar(spvc_type type, uint32_t *scalar);

// The items in all dimensions of an array; 0 for no array. False if that is not fixed.
bool cir_reflect_array_length(spvc_type type, uint32_t *length);

bool cir_reflect_capabilities(const CirReflection *reflection);
bool cir_reflect_variables(const CirReflection *reflection);

// Comes last, since it records places within the code.
bool cir_reflect_bindings(const CirReflection *reflection);
