// asset/program.h: one compiled GLSL stage, and all that it needs bound, by name.
//
// The options of a program's name are its defines: `water.frag?FOG,STEPS=4`.
#pragma once

#include "cirrate/modifier.h"

typedef enum CirProgramStage {
    CIR_PROGRAM_VERTEX,
    CIR_PROGRAM_FRAGMENT,
    CIR_PROGRAM_COMPUTE,
    CIR_PROGRAM_TESSELLATION_CONTROL,
    CIR_PROGRAM_TESSELLATION_EVALUATION,
} CirProgramStage;

// Each takes four bytes. A bool in a uniform block is reflected as an unsigned integer.
typedef enum CirProgramScalar {
    CIR_PROGRAM_FLOAT,
    CIR_PROGRAM_INT,
    CIR_PROGRAM_UINT,
    CIR_PROGRAM_BOOL,
} CirProgramScalar;

// A name in GLSL and where it was declared, which may be in an included file.
typedef struct CirDeclaration {
    CirName name;
    CirName path;
    CirPlace place; // Line 0 if the declaration was not found.
} CirDeclaration;

// A member of a uniform block. Matrices are stored by column.
typedef struct CirProgramMember {
    CirDeclaration declaration;
    uint32_t offset;
    uint32_t offset_word;  // The index of the word of the code that holds it.
    uint32_t scalar;       // CirProgramScalar
    uint32_t components;   // 1 to 4; of each column, for a matrix.
    uint32_t columns;      // 1 unless it is a matrix.
    uint32_t array_length; // 0 unless it is an array.
    uint32_t array_stride;
    uint32_t matrix_stride;
    bool is_used; // The stage reads it.
} CirProgramMember;

typedef enum CirBindingKind {
    CIR_BINDING_UNIFORM_BLOCK,
    CIR_BINDING_STORAGE_BUFFER,
    CIR_BINDING_SAMPLED_TEXTURE,
    CIR_BINDING_STORAGE_IMAGE,
} CirBindingKind;

typedef enum CirBindingDimension {
    CIR_BINDING_2D,
    CIR_BINDING_3D,
    CIR_BINDING_CUBE,
    CIR_BINDING_TEXELS,  // A samplerBuffer.
    CIR_BINDING_SAMPLES, // A sampler2DMS.
} CirBindingDimension;

// A buffer or an image that the stage uses. Every one is in descriptor set 0.
typedef struct CirProgramBinding {
    CirDeclaration declaration; // A block goes by the name of its type.
    CirName instance;           // The name after a block's closing brace, if it has one.
    uint32_t kind;              // CirBindingKind
    uint32_t binding_word;      // The index of the word of the code that holds the binding number.
    bool is_read_only;          // True of all uniform blocks and sampled textures.
    bool is_write_only;

    // Blocks.
    uint32_t size;                      // In bytes, without a last array that has no length.
    uint32_t item_size;                 // The stride of such an array, else 0.
    CIR_LIST(CirProgramMember) members; // Of a uniform block. Each lies within `size`.

    // Textures and images.
    uint32_t dimension; // CirBindingDimension
    uint32_t scalar;    // CirProgramScalar: what reading it gives.
    bool is_array;      // Has layers, as sampler2DArray does.
    bool is_shadow;
    uint32_t format; // CirPixelFormat of a storage image; none if its layout names no format.
} CirProgramBinding;

// An `in` or an `out`. Built-in variables are not listed; the members of a block are, one by one.
typedef struct CirProgramVariable {
    CirDeclaration declaration;
    uint32_t location;
    uint32_t
        location_count; // More than 1 for a matrix or an array, other than of a patch's corners.
    uint32_t scalar;    // CirProgramScalar
    uint32_t components;
    bool is_used; // An input that is not used is absent from the code, and needs no source.
} CirProgramVariable;

// A specialisation constant: `layout(constant_id = 0) const bool unlit = false;`.
typedef struct CirProgramConstant {
    CirDeclaration declaration;
    uint32_t id;
    uint32_t scalar; // CirProgramScalar
} CirProgramConstant;

typedef struct CirProgram {
    uint32_t stage;             // CirProgramStage
    CIR_LIST(uint8_t) code;     // SPIR-V, whose entry point is `main`. `count` is in bytes.
    uint32_t workgroup_size[3]; // Of a compute program.
    bool writes_point_size;
    bool discards;
    CIR_LIST(CirProgramBinding) bindings; // Numbered from 0, in this order.
    CIR_LIST(CirProgramVariable) inputs;
    CIR_LIST(CirProgramVariable) outputs;
    CIR_LIST(CirProgramConstant) constants;
} CirProgram;

// For an error about a declaration.
CirPosition cir_declaration_position(const CirDeclaration *declaration);

// The stage that a path's extension stands for, in any letter case. False if there is none.
bool cir_program_stage_of(const char *path, CirProgramStage *stage);

// For messages: the GLSL type, such as "vec3" or "mat4". `columns` is 1 unless it is a matrix.
const char *cir_program_type_name(CirProgramScalar scalar, uint32_t components, uint32_t columns);
