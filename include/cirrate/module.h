// cirrate/module.h: all that one system adds to the engine, declared in one place.
//
//     const CirModule fx_module = {
//         .name = "fx",
//         .components = CIR_ALL(CirComponentType, &emitter_component),
//         .apis = CIR_ALL(CirApi, &emitter_api),
//     };
//
// The engine and the content compiler read the same list of modules, in src/app/modules.c.
#pragma once

#include "cirrate/api.h"

typedef struct CirComponentType CirComponentType;
typedef struct CirModifierType CirModifierType;
typedef struct CirService CirService;
typedef struct CirSystem CirSystem;
typedef struct CirTransportType CirTransportType;

// A kind of compiled data.
struct CirResourceType {
    const char *name;
    const char *doc;
    const char *const *extensions; // Of its source files: lower case, with the dot, ended by NULL.
    const CirType *data;           // What a source compiles to. SJSON needs no other compiler.
    bool has_placeholder;          // A missing file is a warning, since drawing can go on.

    // Only drawing reads it, as with baked light. It may come late, and in drafts: nothing waits
    // for it, and a new version is no reload.
    bool is_presentation;

    // No tick reads it, so it may differ between machines: a language may have its own version of
    // a file, and recordings and matches do not compare it.
    bool is_local;

    // Checks what the schema cannot, such as indices, each time that compiled data is loaded.
    bool (*check)(const void *data, CirError *error);
};

// A named value that `--set` and scripts can read and change.
typedef struct CirVariableDesc {
    const char *name;
    const char *doc;
    CirAny initial; // A bool, a number, a vector, a name or an enum.
    double min;     // With `max`, the range of a number. Equal: any.
    double max;
    bool is_state; // Part of the simulation, so saved and hashed. Otherwise local to this machine.
} CirVariableDesc;

// Each list is NULL, or pointers ended by NULL.
typedef struct CirModule {
    const char *name;
    const CirResourceType *const *resource_types;
    const CirComponentType *const *components;
    const CirSystem *const *systems;
    const CirService *const *services;
    const CirModifierType *const *modifiers;
    const CirVariableDesc *const *variables;
    const CirApi *const *apis;
    const CirTransportType *const *transports;
} CirModule;

#define CIR_ALL(Type, ...) ((const Type *const[]){__VA_ARGS__, NULL})
#define CIR_EXTENSIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct CirRegistry {
    const CirModule *const *modules; // Ended by NULL.
};

// Each gives one of the registered things, counting across the modules in order; NULL past the end.
const CirResourceType *cir_registry_resource_type(const CirRegistry *registry, uint32_t index);
const CirComponentType *cir_registry_component(const CirRegistry *registry, uint32_t index);
const CirSystem *cir_registry_system(const CirRegistry *registry, uint32_t index);
const CirService *cir_registry_service(const CirRegistry *registry, uint32_t index);
const CirModifierType *cir_registry_modifier(const CirRegistry *registry, uint32_t index);
const CirVariableDesc *cir_registry_variable(const CirRegistry *registry, uint32_t index);
const CirApi *cir_registry_api(const CirRegistry *registry, uint32_t index);
const CirTransportType *cir_registry_transport(const CirRegistry *registry, uint32_t index);
