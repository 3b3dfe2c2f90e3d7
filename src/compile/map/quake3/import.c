#include "compile/map/quake3/quake3.h"

#include <string.h>

#include "base/name.h"
#include "compile/map/quake3/steps.h"
#include "compile/map/source/entity_lump.h"

static bool read_lumps(CirIbspImport *import, CirSource source)
{
    CirCompileJob *job = import->map->job;
    CirError error;
    const bool is_sound = cir_ibsp_read(job->arena, source, &import->bsp, &error) &&
                          cir_ibsp_check(job->arena, source.path, &import->bsp, &error);
    if (!is_sound) {
        cir_job_report(job, &error);
    }
    return is_sound;
}

static bool read_entities(const CirIbspImport *import)
{
    const CirIbsp *bsp = &import->bsp;
    return cir_map_read_entity_lump(import->map, bsp->entities.items, bsp->entities.count,
                                    bsp->models.count);
}

static bool name_materials(CirIbspImport *import)
{
    CirMapImport *map = import->map;
    CirArena *arena = map->job->arena;
    map->material_count = import->bsp.textures.count;
    map->materials = CIR_ARENA_NEW(arena, CirMapMaterial, map->material_count);
    import->needs = CIR_ARENA_NEW(arena, CirQuake3VertexNeeds, map->material_count);
    if (map->materials == NULL || import->needs == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    for (uint32_t i = 0; i < map->material_count; i++) {
        CirIbspTexture *texture = &import->bsp.textures.items[i];
        texture->name[sizeof texture->name - 1] = '\0';
        cir_text_replace_broken(texture->name, strlen(texture->name));
        map->materials[i] = (CirMapMaterial){.name = texture->name, .width = 1, .height = 1};
    }
    return true;
}

// A name is listed again for each set of flags that it has. Faces take the first that is drawn.
static uint32_t first_with_name(const CirIbsp *bsp, const bool *is_made, uint32_t texture)
{
    for (uint32_t i = 0; i < bsp->textures.count; i++) {
        if (is_made[i] &&
            strcmp(bsp->textures.items[i].name, bsp->textures.items[texture].name) == 0) {
            return i;
        }
    }
    return texture;
}

static bool make_materials(CirIbspImport *import)
{
    CirMapImport *map = import->map;
    const CirIbsp *bsp = &import->bsp;
    bool *is_made = CIR_ARENA_NEW(map->job->arena, bool, bsp->textures.count);
    if (is_made == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    for (uint32_t i = 0; i < bsp->faces.count; i++) {
        const CirIbspFace *face = &bsp->faces.items[i];
        const uint32_t texture = face->texture;
        if (is_made[texture] || face->kind < CIR_IBSP_POLYGON || face->kind > CIR_IBSP_MESH ||
            (bsp->textures.items[texture].flags & CIR_IBSP_FLAG_NO_DRAW) != 0) {
            continue;
        }

        const uint32_t first = first_with_name(bsp, is_made, texture);
        is_made[texture] = true;
        if (first != texture) {
            map->materials[texture] = map->materials[first];
            import->needs[texture] = import->needs[first];
        } else if (!cir_quake3_make_material(map, &import->scripts, &map->materials[texture],
                                             &import->needs[texture])) {
            return false;
        }
    }
    return true;
}

static bool summarize(const CirIbspImport *import)
{
    CirBspSummary *summary = &import->map->summary;
    summary->flavour = cir_name("ibsp");
    summary->version = 46;
    summary->brushes = import->bsp.brushes.count;
    for (uint32_t i = 0; i < import->bsp.faces.count; i++) {
        summary->patches += import->bsp.faces.items[i].kind == CIR_IBSP_PATCH;
    }
    return cir_map_list_materials(import->map);
}

static bool convert_models(const CirIbspImport *import)
{
    for (uint32_t i = 0; i < import->map->model_count; i++) {
        if (!cir_ibsp_convert_faces(import, i) || !cir_ibsp_convert_brushes(import, i)) {
            return false;
        }
    }
    return true;
}

bool cir_map_import_quake3(CirMapImport *map, CirSource source)
{
    CirIbspImport import = {map};
    return read_lumps(&import, source) && read_entities(&import) && name_materials(&import) &&
           cir_quake3_scripts_read(map->job, &import.scripts) && make_materials(&import) &&
           cir_ibsp_emit_light(&import) && convert_models(&import) &&
           cir_ibsp_convert_tree(&import) && summarize(&import);
}
