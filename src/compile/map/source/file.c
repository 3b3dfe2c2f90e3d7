#include "compile/map/source/file.h"

#include <string.h>

#include "base/name.h"
#include "compile/map/source/flavour.h"
#include "compile/map/source/sets.h"

static bool summarise(CirMapImport *map, const CirWrittenMap *written, CirMapGame game)
{
    map->summary.flavour = cir_name(cir_map_flavour_name(written, game));
    map->summary.entities = written->entities.count;
    map->summary.brushes = written->brushes.count;
    map->summary.patches = written->patches.count;
    return cir_map_list_textures(map, written->names.items, written->names.count);
}

static bool place_worldspawn(CirMapImport *map, const CirWrittenMap *written)
{
    CirCompileJob *job = map->job;
    map->entity_count = 1;
    for (uint32_t i = 0; i < written->entities.count; i++) {
        if (cir_written_entity_is(&written->entities.items[i], "worldspawn")) {
            map->entities[0] = written->entities.items[i].entity;
            map->entities[0].model = 0;
            return true;
        }
    }

    CirMapKey *key = CIR_ARENA_NEW(job->arena, CirMapKey, 1);
    if (key == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    const CirPlace place = written->entities.items[0].entity.place;
    *key = (CirMapKey){"classname", "worldspawn", place};
    map->entities[0] = (CirMapEntity){key, 1, 0, place};
    cir_warn(job->diagnostics, CIR_ERROR_VALUE, (CirPosition){job->path, place},
             "the map has no entity of the class \"worldspawn\", so it gets one with no keys");
    return true;
}

static bool make_room(CirCompileJob *job, uint32_t brush_count, uint32_t patch_count,
                      CirMapBrushSet *set)
{
    set->brushes = CIR_ARENA_NEW(job->arena, CirMapBrush, brush_count);
    set->patches = CIR_ARENA_NEW(job->arena, CirMapPatch, patch_count);
    return (set->brushes != NULL && set->patches != NULL) || cir_report_memory(job->diagnostics);
}

static bool place_entity(CirMapImport *map, CirMapTextures *textures, const CirWrittenMap *written,
                         uint32_t index, CirMapRole role, CirMapBrushSet *sets)
{
    const CirWrittenEntity *entity = &written->entities.items[index];
    if (role == CIR_MAP_ROLE_OMITTED) {
        return true;
    }
    if (role >= CIR_MAP_ROLE_WORLD) {
        return cir_map_add_to_set(map, textures, written, entity, role, &sets[0]);
    }

    CirMapEntity *kept = &map->entities[map->entity_count++];
    *kept = entity->entity;
    if (entity->brushes.count + entity->patches.count == 0) {
        return true;
    }

    kept->model = map->model_count++;
    CirMapBrushSet *set = &sets[kept->model];
    return make_room(map->job, entity->brushes.count, entity->patches.count, set) &&
           cir_map_add_to_set(map, textures, written, entity, role, set);
}

// Quake 2's doors name their area portals, which are no entities here.
static bool list_portal_names(CirMapImport *map, const CirWrittenMap *written,
                              const CirMapRole *roles)
{
    const char **names = CIR_ARENA_NEW(map->job->arena, const char *, written->entities.count + 1);
    if (names == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    map->portal_names = names;
    for (uint32_t i = 0; i < written->entities.count; i++) {
        const char *name = cir_map_entity_value(&written->entities.items[i].entity, "targetname");
        if (roles[i] == CIR_MAP_ROLE_AREA_PORTAL && name != NULL) {
            *names++ = name;
        }
    }
    *names = NULL;
    return true;
}

static bool assemble(CirMapImport *map, const CirWrittenMap *written, CirMapBrushSet **sets)
{
    CirCompileJob *job = map->job;
    if (written->entities.count == 0) {
        return cir_report(job->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(job->path),
                          "the map is empty: it has no entities, not even a worldspawn; save it "
                          "from the editor again");
    }

    const uint32_t most_entities = written->entities.count + 1;
    map->entities = CIR_ARENA_NEW(job->arena, CirMapEntity, most_entities);
    map->models = CIR_ARENA_NEW(job->arena, CirMapModel, most_entities);
    map->model_count = 1;
    *sets = CIR_ARENA_NEW(job->arena, CirMapBrushSet, most_entities);
    if (map->entities == NULL || map->models == NULL || *sets == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    const CirMapGame game = cir_map_find_game(written);
    const CirMapRole *roles = cir_map_find_roles(job, written);
    if (roles == NULL || !summarise(map, written, game) || !place_worldspawn(map, written) ||
        !list_portal_names(map, written, roles) ||
        !make_room(job, written->brushes.count, written->patches.count, *sets)) {
        return false;
    }

    CirMapTextures *textures = cir_map_textures_create(map, game);
    bool is_good = textures != NULL;
    for (uint32_t i = 0; is_good && i < written->entities.count; i++) {
        is_good = place_entity(map, textures, written, i, roles[i], *sets);
    }
    cir_map_textures_destroy(textures);
    return is_good;
}

bool cir_map_read_source(CirMapImport *map, CirMapBrushSet **sets)
{
    CirCompileJob *job = map->job;
    CirSource file;
    CirWrittenMap written = {0};
    const bool is_read = cir_job_read_bytes(job, job->path, CIR_NOWHERE, &file) &&
                         cir_map_parse(job, file, false, &written) && assemble(map, &written, sets);
    cir_written_map_free(job->heap, &written);
    return is_read;
}
