// cirrate/schema.h: describes a C type once, for parsing, checking, packing and the reference.
//
//     static const CirField emitter_fields[] = {
//         {CIR_FIELD(Emitter, rate, &cir_type_float), .min = 0, .max = 1e6,
//          .doc = "Particles per second."},
//         {CIR_FIELD(Emitter, colors, CIR_LIST_OF(&cir_type_vec4)), .doc = "Over a lifetime."},
//     };
//     const CirType emitter_type = {CIR_STRUCT("emitter", Emitter, emitter_fields),
//                                   .defaults = &(const Emitter){.rate = 10}};
#pragma once

#include "cirrate/error.h"

typedef struct CirType CirType;
typedef struct CirNode CirNode;
typedef struct CirReader CirReader;
typedef struct CirRegistry CirRegistry;
typedef struct CirResourceType CirResourceType;

// A run of items stored elsewhere. While data is being built, a span holds a pointer and may be
// copied. In a compiled block it holds the distance from itself: read it in place, never a copy.
typedef struct CirSpan {
    union {
        const void *pointer;
        int64_t offset;
    };
    uint32_t count;
    uint32_t is_packed;
} CirSpan;

static inline const void *cir_span_items(const CirSpan *span)
{
    return span->is_packed ? (const char *)span + span->offset : span->pointer;
}

// A span that knows its item type: use `list.count`, CIR_ITEMS(list) and CIR_SET_ITEMS.
#define CIR_LIST(Item)                                                                             \
    union {                                                                                        \
        CirSpan span;                                                                              \
        struct {                                                                                   \
            const Item *item_type;                                                                 \
            uint32_t count;                                                                        \
        };                                                                                         \
    }
#define CIR_ITEMS(list) ((__typeof__((list).item_type))cir_span_items(&(list).span))
#define CIR_SET_ITEMS(list, items, item_count)                                                     \
    ((list).item_type = (items), (list).count = (item_count), (list).span.is_packed = 0)

// UTF-8 of `span.count` bytes, with a zero byte after them.
typedef struct CirText {
    CirSpan span;
} CirText;

static inline const char *cir_text(const CirText *text)
{
    return text->span.count == 0 ? "" : (const char *)cir_span_items(&text->span);
}

// A name and where it was typed, for errors that are found after parsing.
typedef struct CirWord {
    CirName name;
    CirPlace place;
} CirWord;

// One of several struct types, told apart by the hash of the type's name.
typedef struct CirVariant {
    CirName tag;
    CirSpan value;
} CirVariant;

typedef enum CirKind {
    CIR_KIND_VOID,
    CIR_KIND_BOOL,     // bool
    CIR_KIND_INT,      // int32_t
    CIR_KIND_UINT,     // uint32_t
    CIR_KIND_FLOAT,    // float
    CIR_KIND_FLOATS,   // A vector or matrix: size / 4 floats, typed as one list.
    CIR_KIND_ROTATION, // CirQuat, typed as [pitch yaw roll] in degrees.
    CIR_KIND_ENUM,     // A 32-bit index into `choices`.
    CIR_KIND_NAME,     // CirName
    CIR_KIND_RESOURCE, // CirName: the hash of a resource's path.
    CIR_KIND_ENTITY,   // CirEntity
    CIR_KIND_PLACE,    // CirPlace, filled with where the enclosing struct was typed.
    CIR_KIND_TEXT,     // CirText in data, `const char *` in the API.
    CIR_KIND_BYTES,    // CIR_LIST(uint8_t), aligned to 16 when packed.
    CIR_KIND_LIST,     // CIR_LIST(element)
    CIR_KIND_STRUCT,
    CIR_KIND_VARIANT, // CirVariant, typed as an object whose `type` key picks the case.
    CIR_KIND_TREE,    // const CirNode *, which may be NULL; in the API only.
    CIR_KIND_ANY,     // CirAny; in the API only.
} CirKind;

typedef struct CirField {
    const char *name;
    uint32_t offset;
    uint32_t size;
    const CirType *type;
    const char *doc;
    double min; // With `max`, the range of a number or of each number of a vector. Equal: any.
    double max;
    bool required;
    bool derived; // Filled by a compiler, so not a key that can be typed.
} CirField;

struct CirType {
    CirKind kind;
    const char *name;
    const char *doc;
    uint32_t size;

    // Structs.
    const CirField *fields;
    uint32_t field_count;
    const void *defaults;  // The value of keys left out. NULL: all zero.
    const char *shorthand; // The field that a bare value, in place of an object, is read into.

    // Lists.
    const CirType *element;
    bool keyed; // Typed as an object: each key fills the element's first field, its value the next.
    bool words; // May also be typed as one string of names with spaces between.

    // Enums: the words, ended by NULL.
    const char *const *choices;

    // Resources.
    const CirResourceType *resource_type;
    bool lazy; // Not loaded along with the resource that names it.

    // Variants: the struct type of each case in turn, then NULL.
    const CirType *(*case_at)(const CirRegistry *registry, uint32_t index);

    // Replaces the usual reading from SJSON, for a type with a text form of its own.
    bool (*read)(CirReader *reader, const CirNode *node, void *value);

    // Checks what ranges cannot say, once a struct is read. The error gets the struct's position.
    bool (*check)(const void *value, CirError *error);
};

#define CIR_FIELD_NAMED(key, Struct, member, field_type)                                           \
    .name = (key), .offset = offsetof(Struct, member), .size = sizeof(((Struct *)0)->member),      \
    .type = (field_type)
#define CIR_FIELD(Struct, member, field_type) CIR_FIELD_NAMED(#member, Struct, member, field_type)

#define CIR_STRUCT(type_name, Struct, field_table)                                                 \
    .kind = CIR_KIND_STRUCT, .name = (type_name), .size = sizeof(Struct), .fields = (field_table), \
    .field_count = CIR_COUNT(field_table)

#define CIR_ENUM(type_name, ...)                                                                   \
    .kind = CIR_KIND_ENUM, .name = (type_name), .size = sizeof(uint32_t),                          \
    .choices = ((const char *const[]){__VA_ARGS__, NULL})

// These make unnamed types, for use in a field table. The element may be followed by designators:
// CIR_LIST_OF(&cir_type_word, .words = true).
#define CIR_LIST_OF(...)                                                                           \
    (&(const CirType){                                                                             \
        .kind = CIR_KIND_LIST, .name = "list", .size = sizeof(CirSpan), .element = __VA_ARGS__})
#define CIR_RESOURCE_OF(...)                                                                       \
    (&(const CirType){.kind = CIR_KIND_RESOURCE,                                                   \
                      .name = "path",                                                              \
                      .size = sizeof(CirName),                                                     \
                      .resource_type = __VA_ARGS__})

extern const CirType cir_type_void;
extern const CirType cir_type_bool;
extern const CirType cir_type_int;
extern const CirType cir_type_uint;
extern const CirType cir_type_float;
extern const CirType cir_type_vec2;
extern const CirType cir_type_vec3;
extern const CirType cir_type_vec4;
extern const CirType cir_type_scale; // A vec3 that one number may stand for.
extern const CirType cir_type_color; // A vec4 whose alpha is 1 if it is left out.
extern const CirType cir_type_affine;
extern const CirType cir_type_bounds;
extern const CirType cir_type_rotation;
extern const CirType cir_type_name;
extern const CirType cir_type_word;
extern const CirType cir_type_entity;
extern const CirType cir_type_place;
extern const CirType cir_type_text;
extern const CirType cir_type_bytes;
extern const CirType cir_type_tree;
extern const CirType cir_type_any;
