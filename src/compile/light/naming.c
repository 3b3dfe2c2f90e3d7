#include "compile/light/naming.h"

#include "asset/resource_name.h"
#include "base/name.h"
#include "cirrate/draw.h"
#include "compile/physics/check.h"
#include "map/baked_light.h"

#include <string.h>

#define MODEL_OPTION "lightmapped"

CirLightmapSource cir_lightmap_source(CirName model)
{
    const CirPath path = cir_resource_name_path(cir_name_text(model));
    if (cir_extensions_match(CIR_EXTENSIONS(".map"), path.text)) {
        return CIR_LIGHTMAP_OF_MAP;
    }
    return cir_extensions_match(CIR_EXTENSIONS(".bsp"), path.text) ? CIR_LIGHTMAP_OF_COMPILED_MAP
                                                                   : CIR_LIGHTMAP_OF_MODEL;
}

uint32_t cir_light_find_owner(const CirLevelData *level, const char *path)
{
    const CirName light = cir_name_hash(cir_path_format("%s?" CIR_LIGHT_OPTION, path).text);
    uint32_t entity = 0;
    for (; entity < level->entities.count; entity++) {
        const CirBakeSettings *settings = cir_level_component_value(
            &CIR_ITEMS(level->entities)[entity], &cir_baked_light_component);
        if (settings != NULL && settings->light == light) {
            break;
        }
    }
    return entity;
}

// A part of a file, such as a map's model, takes no options.
static bool needs_layout(CirName model)
{
    const char *name = cir_name_text(model);
    return model != 0 && cir_resource_name_part(name)[0] == '\0' &&
           strstr(cir_resource_name_options(name).text, MODEL_OPTION) == NULL;
}

static bool name_model(CirCompileJob *job, const CirLevelEntity *entity)
{
    const CirMesh *shared = cir_level_component_value(entity, &cir_mesh_component);
    if (!entity->is_static || shared == NULL || shared->hidden || shared->first_person ||
        !needs_layout(shared->model)) {
        return true;
    }

    // Every copy of a unit shares that unit's value.
    CirMesh *mesh = cir_arena_copy(job->arena, shared, sizeof *mesh);
    if (mesh == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    const char *name = cir_name_text(mesh->model);
    const char *joint = strchr(name, '?') == NULL ? "?" : ",";
    mesh->model = cir_name(cir_path_format("%s%s" MODEL_OPTION, name, joint).text);

    const CirName tag = cir_name_hash(cir_mesh_component.type->name);
    ((CirLevelComponent *)cir_level_entity_component(entity, tag))->data.value.pointer = mesh;
    return true;
}

bool cir_light_name_models(CirCompileJob *job, const CirLevelData *level)
{
    const bool is_baked = cir_light_find_owner(level, job->path) < level->entities.count;
    for (uint32_t i = 0; is_baked && i < level->entities.count; i++) {
        if (!name_model(job, &CIR_ITEMS(level->entities)[i])) {
            return false;
        }
    }
    return true;
}
