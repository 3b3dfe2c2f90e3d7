#include "compile/map/import.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "base/sort.h"

const char *cir_map_entity_value(const CirMapEntity *entity, const char *key)
{
    for (uint32_t i = entity->key_count; i-- > 0;) {
        if (strcmp(entity->keys[i].key, key) == 0) {
            return entity->keys[i].value;
        }
    }
    return NULL;
}

bool cir_map_entity_vector(const CirMapEntity *entity, const char *key, CirVec3 *vector)
{
    const char *text = cir_map_entity_value(entity, key);
    if (text == NULL) {
        return false;
    }

    CirVec3 read;
    for (uint32_t axis = 0; axis < 3; axis++) {
        char *end;
        read.raw[axis] = strtof(text, &end);
        if (end == text || !isfinite(read.raw[axis])) {
            return false;
        }
        text = end;
    }

    while (isspace((unsigned char)*text)) {
        text++;
    }
    if (*text != '\0') {
        return false;
    }

    *vector = read;
    return true;
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool cir_map_list_textures(CirMapImport *map, const char *const *names, uint32_t count)
{
    CirArena *arena = map->job->arena;
    const char **sorted =
        (const char **)cir_arena_copy(arena, (const void *)names, count * sizeof *names);
    CirName *listed = CIR_ARENA_NEW(arena, CirName, count);
    if (sorted == NULL || listed == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    cir_sort((void *)sorted, count, sizeof *sorted, compare_texts);
    uint32_t listed_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *previous = i > 0 ? sorted[i - 1] : "";
        if (strcmp(sorted[i], previous) != 0) {
            listed[listed_count++] = cir_name(sorted[i]);
        }
    }
    CIR_SET_ITEMS(map->summary.textures, listed, listed_count);
    return true;
}

bool cir_map_list_materials(CirMapImport *map)
{
    const char **names = CIR_ARENA_NEW(map->job->arena, const char *, map->material_count);
    if (names == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    for (uint32_t i = 0; i < map->material_count; i++) {
        names[i] = map->materials[i].name;
    }
    return cir_map_list_textures(map, names, map->material_count);
}
