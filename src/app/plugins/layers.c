#include "app/plugins/layers.h"

#include <string.h>

#include "app/engine.h"
#include "app/input/input.h"
#include "cirrate/service.h"
#include "platform/library.h"

static bool is_in_library(const CirPluginBuild *build, const void *address)
{
    return strcmp(cir_library_path_at(address), build->copy) == 0;
}

static bool is_in_service_data(CirContext *context, const CirModule *module, const void *address)
{
    for (const CirService *const *each = module->services; each != NULL && *each != NULL; each++) {
        const void *data = cir_service_data(context, *each);
        if (data != NULL && (uintptr_t)address - (uintptr_t)data < (*each)->size) {
            return true;
        }
    }
    return false;
}

static bool belongs_to_plugin(CirEngine *engine, const CirFocusLayer *layer)
{
    // C has no cast from a function pointer to an object pointer.
    const void *code = NULL;
    memcpy(&code, &layer->take, sizeof code);

    const CirPluginSet *set = engine->plugins.current;
    for (uint32_t i = 0; i < set->listed_count; i++) {
        const CirPluginBuild *build = &set->listed[i].build;
        if (build->module != NULL && (is_in_library(build, code) || is_in_library(build, layer) ||
                                      is_in_service_data(&engine->context, build->module, layer))) {
            return true;
        }
    }
    return false;
}

void cir_plugin_layers_remove(CirEngine *engine)
{
    CirFocusLayer *layer = cir_focus_top(&engine->context);
    while (layer != NULL) {
        CirFocusLayer *below = layer->below;
        if (belongs_to_plugin(engine, layer)) {
            cir_focus_remove(&engine->context, layer);
        }
        layer = below;
    }
}
