#include "asset/plugin_types.h"

#include "asset/resource_name.h"
#include "base/name.h"

// The types that lead to the one in hand, since a schema may name itself.
typedef struct Trail {
    const CirType *type;
    const struct Trail *outer;
} Trail;

static bool holds_variant(const CirType *type, const Trail *outer)
{
    for (const Trail *step = outer; step != NULL; step = step->outer) {
        if (step->type == type) {
            return false;
        }
    }

    const Trail trail = {type, outer};
    bool holds = type->kind == CIR_KIND_VARIANT ||
                 (type->element != NULL && holds_variant(type->element, &trail));
    for (uint32_t i = 0; !holds && i < type->field_count; i++) {
        holds = holds_variant(type->fields[i].type, &trail);
    }
    return holds;
}

bool cir_resource_type_follows_plugins(const CirRegistry *base, const CirResourceType *type)
{
    return cir_resource_type_named(base, cir_name_hash(type->name)) != type ||
           holds_variant(type->data, NULL);
}
