#include "compile/map/source/entity_lump.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compile/map/source/parse.h"

#define FARTHEST_ORIGIN 1e6f

static uint32_t find_model(const CirMapImport *map, const CirMapEntity *entity)
{
    const char *model = cir_map_entity_value(entity, "model");
    if (model == NULL || model[0] != '*') {
        return CIR_BSP_NONE;
    }

    const unsigned long index = strtoul(model + 1, NULL, 10);
    return index > 0 && index < map->model_count ? (uint32_t)index : CIR_BSP_NONE;
}

static void place_model(CirMapImport *map, const CirMapEntity *entity)
{
    CirVec3 origin;
    if (entity->model != CIR_BSP_NONE && cir_map_entity_vector(entity, "origin", &origin) &&
        fabsf(origin.x) + fabsf(origin.y) + fabsf(origin.z) < FARTHEST_ORIGIN) {
        map->models[entity->model].origin = origin;
        map->models[entity->model].has_origin = true;
    }
}

static bool keep_entities(CirMapImport *map, const CirWrittenMap *written)
{
    CirCompileJob *job = map->job;
    map->entities = CIR_ARENA_NEW(job->arena, CirMapEntity, written->entities.count + 1);
    if (map->entities == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    map->entity_count = 1;
    for (uint32_t i = 0; i < written->entities.count; i++) {
        const CirWrittenEntity *entity = &written->entities.items[i];
        if (!cir_written_entity_is(entity, "worldspawn")) {
            CirMapEntity *kept = &map->entities[map->entity_count++];
            *kept = entity->entity;
            kept->model = find_model(map, kept);
            place_model(map, kept);
        } else if (map->entities[0].keys == NULL) {
            map->entities[0] = entity->entity;
        }
    }

    map->entities[0].model = 0;
    map->summary.entities = written->entities.count;
    return map->entities[0].keys != NULL ||
           cir_report(job->diagnostics, CIR_ERROR_FORMAT, CIR_IN_FILE(job->path),
                      "the list of entities is damaged: it has no worldspawn; compile or copy the "
                      "map again");
}

bool cir_map_read_entity_lump(CirMapImport *map, const void *text, size_t size,
                              uint32_t model_count)
{
    map->model_count = model_count;
    map->models = CIR_ARENA_NEW(map->job->arena, CirMapModel, model_count);
    if (map->models == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    const char *zero = size > 0 ? memchr(text, '\0', size) : NULL;
    const CirSource lump = {map->job->path, text,
                            zero != NULL ? (size_t)(zero - (const char *)text) : size};

    CirWrittenMap written = {0};
    const bool is_read =
        cir_map_parse(map->job, lump, true, &written) && keep_entities(map, &written);
    cir_written_map_free(map->job->heap, &written);
    return is_read;
}
