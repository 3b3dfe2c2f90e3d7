#include "world/api/resource.h"

#include "asset/resource_name.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "cirrate/resource.h"
#include "world/api/tables.h"
#include "world/state.h"

#include <string.h>

static bool clean_name(const CirRegistry *registry, const CirResourceType *wanted,
                       const char *typed, CirPath *name, CirError *error)
{
    const CirPath path = cir_path_normalize(cir_resource_name_path(typed).text);
    if (cir_path_leaves_root(path.text)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" is outside the project; give a path from the project's folder",
                        typed);
    }

    const CirResourceType *type = cir_resource_type_of_path(registry, path.text);
    if (wanted != NULL && type != NULL && type != wanted &&
        cir_resource_name_part(typed)[0] == '\0') {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "\"%s\" is a %s, but this field takes a %s", typed, type->name,
                        wanted->name);
    }

    *name = cir_path_format("%s%s", path.text, typed + strcspn(typed, "?|"));
    return true;
}

bool cir_resource_clean_name(CirContext *context, const CirResourceType *wanted, const char *typed,
                             CirPath *name)
{
    CirError error;
    if (!clean_name(context->registry, wanted, typed, name, &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
        return false;
    }
    return true;
}

bool cir_resource_make_name(const CirRegistry *registry, const CirResourceType *wanted,
                            const char *typed, CirName *name, CirError *error)
{
    CirPath clean;
    return clean_name(registry, wanted, typed, &clean, error) &&
           cir_name_intern_made(clean.text, name, error);
}

static void resource_preload(CirContext *context, const char *path)
{
    CirPath clean;
    if (!cir_resource_clean_name(context, NULL, path, &clean)) {
        return;
    }

    CirName name = 0;
    CirError error;
    if (!cir_name_intern_made(clean.text, &name, &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
        return;
    }

    CirMap *preloaded = &context->world->preloaded;
    if (name == 0 || context->assets == NULL || cir_map_find(preloaded, name) != NULL) {
        return;
    }

    CirResource *resource = cir_assets_acquire(context->assets, NULL, name);
    if (!cir_map_put(preloaded, name, (CirMapValue){.pointer = resource})) {
        cir_assets_release(context->assets, resource);
        cir_call_fail_memory(context);
    }
}

static void resource_release(CirContext *context, const char *path)
{
    CirPath clean;
    if (!cir_resource_clean_name(context, NULL, path, &clean)) {
        return;
    }

    CirMap *preloaded = &context->world->preloaded;
    const CirName name = cir_name_hash(clean.text);
    if (name != 0) {
        cir_assets_release(context->assets, cir_map_pointer(preloaded, name));
        cir_map_remove(preloaded, name);
    }
}

CIR_API_DEFINE(cir_resource_api, CIR_RESOURCE_API);
