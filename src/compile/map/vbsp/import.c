#include "compile/map/vbsp/vbsp.h"

#include <math.h>
#include <string.h>

#include "base/name.h"
#include "base/sort.h"
#include "compile/map/source/entity_lump.h"
#include "compile/map/vbsp/steps.h"

#define FARTHEST_ORIGIN 1e6f

bool cir_map_is_vbsp(CirSource source)
{
    return source.size >= 4 &&
           (memcmp(source.bytes, "VBSP", 4) == 0 || memcmp(source.bytes, "PSBV", 4) == 0);
}

static bool read_lumps(CirVbspImport *import, CirSource source)
{
    CirCompileJob *job = import->map->job;
    CirError error;
    const bool is_sound = cir_vbsp_read(job->arena, source, &import->bsp, &error) &&
                          cir_vbsp_check(job->arena, source.path, &import->bsp, &error);
    if (!is_sound) {
        cir_job_report(job, &error);
    }
    return is_sound;
}

// A brush entity is stored relative to its origin.
static bool read_entities(const CirVbspImport *import)
{
    CirMapImport *map = import->map;
    map->model_count = import->bsp.models.count;
    map->models = CIR_ARENA_NEW(map->job->arena, CirMapModel, map->model_count);
    if (map->models == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }
    if (!cir_map_read_entity_lump(map, import->bsp.entities.items, import->bsp.entities.count)) {
        return false;
    }

    for (uint32_t i = 1; i < map->entity_count; i++) {
        const CirMapEntity *entity = &map->entities[i];
        CirVec3 origin;
        if (entity->model != CIR_BSP_NONE && cir_map_entity_vector(entity, "origin", &origin) &&
            fabsf(origin.x) + fabsf(origin.y) + fabsf(origin.z) < FARTHEST_ORIGIN) {
            map->models[entity->model].origin = origin;
            map->models[entity->model].has_origin = true;
        }
    }
    return true;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(cir_name_text(*(const CirName *)left), cir_name_text(*(const CirName *)right));
}

static bool summarise(const CirVbspImport *import)
{
    CirMapImport *map = import->map;
    CirName *names = CIR_ARENA_NEW(map->job->arena, CirName, map->material_count);
    if (names == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    uint32_t count = 0;
    for (uint32_t i = 0; i < map->material_count; i++) {
        if (map->materials[i].name[0] != '\0') {
            names[count++] = cir_name(map->materials[i].name);
        }
    }
    cir_sort(names, count, sizeof *names, compare_names);

    uint32_t distinct_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || names[i] != names[distinct_count - 1]) {
            names[distinct_count++] = names[i];
        }
    }

    map->summary.flavour = cir_name("vbsp");
    map->summary.version = import->bsp.version;
    map->summary.brushes = import->bsp.brushes.count;
    map->summary.patches = import->bsp.displacements.count;
    CIR_SET_ITEMS(map->summary.textures, names, distinct_count);
    return true;
}

bool cir_map_import_vbsp(CirMapImport *map, CirSource source)
{
    CirVbspImport import = {map};
    bool is_good = read_lumps(&import, source) && read_entities(&import) &&
                   cir_vbsp_make_materials(&import) && cir_vbsp_emit_light(&import);
    for (uint32_t i = 0; is_good && i < map->model_count; i++) {
        is_good = cir_vbsp_convert_faces(&import, i);
    }
    return is_good && cir_vbsp_convert_brushes(&import) && cir_vbsp_convert_tree(&import) &&
           summarise(&import);
}
