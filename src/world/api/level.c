#include "cirrate/level.h"

#include "cirrate/api_table.h"
#include "cirrate/node.h"
#include "world/api/resource.h"
#include "world/api/tables.h"
#include "world/state.h"

static CirEntity entity_spawn(CirContext *context, const char *unit, const CirNode *overrides,
                              CirEntity parent)
{
    if (!cir_entity_is_null(parent) && !cir_world_check_entity(context, parent)) {
        return CIR_NO_ENTITY;
    }
    if (overrides != NULL && overrides->kind == CIR_NODE_NULL) {
        overrides = NULL;
    }

    CirError error;
    const uint32_t index = cir_levels_spawn(context->world, unit, overrides, parent, &error);
    if (index == 0) {
        cir_call_fail_with(context, &error);
        return CIR_NO_ENTITY;
    }

    const CirRules *rules = context->world->rules;
    if (rules != NULL && !rules->allow_spawned(context, index)) {
        cir_world_remove_entity(context->world, index);
        return CIR_NO_ENTITY;
    }
    return cir_entities_handle(&context->world->entities, index);
}

// 0 after failing the call.
static CirName name_level(CirContext *context, const char *path)
{
    CirName name = 0;
    CirError error;
    if (!cir_resource_make_name(context->registry, &cir_level_resource, path, &name, &error)) {
        cir_call_fail_with(context, &error);
        return 0;
    }

    if (name == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the path is empty; name a .level file");
    }
    return name;
}

// Finds a level among those of the current world.
static bool find_loaded(const CirWorld *world, CirName name, uint32_t *index)
{
    const CirLevels *levels = &world->levels;
    for (*index = 0; *index < levels->loaded.count; ++*index) {
        const CirLoadedLevel *level = &levels->loaded.items[*index];
        if (level->partition == world->partitions.current &&
            levels->files.items[level->file - 1].name == name) {
            return true;
        }
    }
    return false;
}

// Does nothing without a name, which has failed the call already.
static void load(CirContext *context, CirLevelRequest request)
{
    CirError error;
    if (request.name != 0 && !cir_levels_load(context->world, &request, &error)) {
        cir_call_fail_with(context, &error);
    }
}

static void level_load(CirContext *context, const char *path)
{
    const CirName name = name_level(context, path);
    uint32_t index = 0;
    if (find_loaded(context->world, name, &index)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" is loaded already; unload it first, or make a unit of what repeats",
                      path);
        return;
    }

    load(context, (CirLevelRequest){name});
}

static void level_unload(CirContext *context, const char *path)
{
    uint32_t index = 0;
    if (!find_loaded(context->world, name_level(context, path), &index)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" is not loaded in the current world; test with level.is_loaded", path);
        return;
    }

    cir_levels_unload(context->world, index);
    cir_levels_close_unused(context->world);
}

static void level_replace(CirContext *context, const char *path, bool clear)
{
    load(context, (CirLevelRequest){name_level(context, path), .replaces = true, .clears = clear});
}

static bool level_is_loaded(CirContext *context, const char *path)
{
    uint32_t index = 0;
    return find_loaded(context->world, name_level(context, path), &index);
}

CIR_API_DEFINE(cir_level_api, CIR_LEVEL_API);
