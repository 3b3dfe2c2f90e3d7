// cir_resource_read, of cirrate/resource.h.
#include "asset/resource_name.h"
#include "base/name.h"
#include "cirrate/resource.h"
#include "world/state.h"

// The world holds it as it does one that is preloaded. NULL after failing the call.
static CirResource *hold(CirContext *context, const CirResourceType *type, CirName name)
{
    CirMap *held = &context->world->preloaded;
    CirResource *resource = cir_map_pointer(held, name);
    if (resource != NULL) {
        return resource;
    }

    if (cir_name_find(name) == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE, "a resource's name must come from cir_name");
        return NULL;
    }

    // With no type, so that a wrong one is the call's error and is not reported in every tick.
    const bool is_evident = cir_extensions_match(type->extensions, cir_name_text(name));
    resource = cir_assets_acquire(context->assets, is_evident ? type : NULL, name);
    if (resource == NULL || !cir_map_put(held, name, (CirMapValue){.pointer = resource})) {
        cir_assets_release(context->assets, resource);
        cir_call_fail_memory(context);
        return NULL;
    }
    return resource;
}

const void *cir_resource_read(CirContext *context, const CirResourceType *type, CirName name)
{
    CirResource *resource = name == 0 || context->assets == NULL ? NULL : hold(context, type, name);
    if (resource == NULL || !cir_assets_wait(context->assets, resource)) {
        return NULL;
    }

    if (cir_resource_type(resource) != type) {
        cir_call_fail(context, CIR_ERROR_TYPE, "\"%s\" is a %s, but it is read as a %s",
                      cir_name_text(name), cir_resource_type(resource)->name, type->name);
        return NULL;
    }
    return cir_resource_data(resource);
}

uint64_t cir_resource_hash(CirContext *context, const CirResourceType *type, CirName name)
{
    const bool has_data = cir_resource_read(context, type, name) != NULL;
    return has_data ? cir_resource_checksum(hold(context, type, name)) : 0;
}
