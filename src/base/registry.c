#include "cirrate/module.h"

// The lists differ only in their type, which C can share only through a macro.
#define DEFINE_LOOKUP(Type, function, list)                                                        \
    const Type *function(const CirRegistry *registry, uint32_t index)                              \
    {                                                                                              \
        for (const CirModule *const *module = registry->modules; *module != NULL; module++) {      \
            const Type *const *item = (*module)->list;                                             \
            for (; item != NULL && *item != NULL; item++) {                                        \
                if (index == 0) {                                                                  \
                    return *item;                                                                  \
                }                                                                                  \
                index--;                                                                           \
            }                                                                                      \
        }                                                                                          \
        return NULL;                                                                               \
    }

DEFINE_LOOKUP(CirResourceType, cir_registry_resource_type, resource_types)
DEFINE_LOOKUP(CirComponentType, cir_registry_component, components)
DEFINE_LOOKUP(CirSystem, cir_registry_system, systems)
DEFINE_LOOKUP(CirService, cir_registry_service, services)
DEFINE_LOOKUP(CirModifierType, cir_registry_modifier, modifiers)
DEFINE_LOOKUP(CirVariableDesc, cir_registry_variable, variables)
DEFINE_LOOKUP(CirApi, cir_registry_api, apis)
DEFINE_LOOKUP(CirTransportType, cir_registry_transport, transports)
