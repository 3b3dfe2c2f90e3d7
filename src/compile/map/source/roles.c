// TrenchBroom writes a group or a layer as a func_group with a `_tb_id`, which its members name in
// `_tb_group` or `_tb_layer`. Each copy of a linked group is written in full, where it stands.
#include "compile/map/source/roles.h"

#include <stdlib.h>

#include "base/name.h"
#include "compile/map/words.h"

enum {
    DEEPEST_GROUP = 64 // Ends the walk up from a group that holds itself.
};

// The first that a class starts with holds.
static const struct {
    const char *start;
    CirMapRole role;
} class_roles[] = {
    {"worldspawn", CIR_MAP_ROLE_WORLD},
    {"func_group", CIR_MAP_ROLE_WORLD},
    {"func_detail_illusionary", CIR_MAP_ROLE_ILLUSIONARY},
    {"func_detail_fence", CIR_MAP_ROLE_FENCE},
    {"func_detail", CIR_MAP_ROLE_DETAIL},
    {"func_areaportal", CIR_MAP_ROLE_AREA_PORTAL},
    {"trigger", CIR_MAP_ROLE_TRIGGER},
    {"group_info", CIR_MAP_ROLE_OMITTED}, // Radiant's own.
};

bool cir_map_entity_is_set(const CirMapEntity *entity, const char *key)
{
    const char *value = cir_map_entity_value(entity, key);
    return value != NULL && strtod(value, NULL) != 0;
}

static CirMapRole role_of_class(const CirWrittenEntity *written)
{
    const char *name = cir_map_entity_value(&written->entity, "classname");
    if (name == NULL) {
        const bool has_shape = written->brushes.count + written->patches.count > 0;
        return has_shape ? CIR_MAP_ROLE_WORLD : CIR_MAP_ROLE_ENTITY;
    }

    for (uint32_t i = 0; i < CIR_COUNT(class_roles); i++) {
        if (cir_words_start_with(name, class_roles[i].start)) {
            return class_roles[i].role;
        }
    }
    return CIR_MAP_ROLE_ENTITY;
}

static const CirMapEntity *find_holder(const CirMap *holders, const CirMapEntity *member)
{
    const char *id = cir_map_entity_value(member, "_tb_group");
    id = id != NULL ? id : cir_map_entity_value(member, "_tb_layer");
    return id != NULL ? cir_map_pointer(holders, cir_name_hash(id) | 1) : NULL;
}

// What is in no other layer is in the default one, whose keys are the worldspawn's.
static bool is_omitted(const CirMap *holders, const CirMapEntity *entity, const CirMapEntity *world)
{
    const CirMapEntity *top = entity;
    for (uint32_t depth = 0; depth < DEEPEST_GROUP && find_holder(holders, top) != NULL; depth++) {
        top = find_holder(holders, top);
    }

    const char *type = cir_map_entity_value(top, "_tb_type");
    const CirMapEntity *layer = type != NULL && cir_words_match(type, "_tb_layer") ? top : world;
    return layer != NULL && cir_map_entity_is_set(layer, "_tb_layer_omit_from_export");
}

CirMapRole *cir_map_find_roles(CirCompileJob *job, const CirWrittenMap *written)
{
    CirMapRole *roles = CIR_ARENA_NEW(job->arena, CirMapRole, written->entities.count);
    CirMap holders = {.heap = job->heap};
    const CirMapEntity *world = NULL;
    bool has_memory = roles != NULL;

    for (uint32_t i = 0; has_memory && i < written->entities.count; i++) {
        CirWrittenEntity *entity = &written->entities.items[i];
        const char *id = cir_map_entity_value(&entity->entity, "_tb_id");
        if (world == NULL && cir_written_entity_is(entity, "worldspawn")) {
            world = &entity->entity;
        }
        if (id != NULL) {
            const CirMapValue holder = {.pointer = &entity->entity};
            has_memory = cir_map_put(&holders, cir_name_hash(id) | 1, holder);
        }
    }

    for (uint32_t i = 0; has_memory && i < written->entities.count; i++) {
        const CirWrittenEntity *entity = &written->entities.items[i];
        const bool is_left_out = is_omitted(&holders, &entity->entity, world);
        roles[i] = is_left_out ? CIR_MAP_ROLE_OMITTED : role_of_class(entity);
    }

    cir_map_free(&holders);
    if (!has_memory) {
        cir_diagnostics_error(job->diagnostics, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory");
    }
    return has_memory ? roles : NULL;
}
