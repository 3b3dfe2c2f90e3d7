// Loads a level into a world, and applies edits to it. Loading is an edit from an empty level.
#include "world/level_instance.h"

#include "base/name.h"
#include "base/schema_pack.h"
#include "world/level_match.h"
#include "world/state.h"

#include <string.h>

struct CirLevelInstance {
    uint32_t reference_count;
    CirAssets *assets;
    CirResource *resource;
    uint32_t version; // The resource's. 0: it has not loaded.

    // A packed CirLevelData. The loader frees its own soon after an edit, which is compared to
    // this.
    CirBuffer block;

    // For each entity of the level. A stale or null handle is one that the game has destroyed.
    CIR_ARRAY(CirEntity) handles;
};

static const CirLevelData *level_of(const CirLevelInstance *instance)
{
    static const CirLevelData empty;
    return instance->version == 0 ? &empty : (const CirLevelData *)instance->block.bytes;
}

CirLevelInstance *cir_level_instance_retain(CirLevelInstance *instance)
{
    if (instance != NULL) {
        instance->reference_count++;
    }
    return instance;
}

void cir_level_instance_release(CirLevelInstance *instance)
{
    if (instance == NULL || --instance->reference_count > 0) {
        return;
    }

    CirHeap *heap = instance->block.heap;
    cir_assets_release(instance->assets, instance->resource);
    cir_buffer_free(&instance->block);
    CIR_ARRAY_FREE(heap, instance->handles);
    cir_heap_free(heap, instance);
}

// Makes an instance of an empty level. NULL when memory runs out.
static CirLevelInstance *create_instance(const CirContext *context, CirResource *resource)
{
    CirLevelInstance *instance = cir_heap_allocate(context->heap, sizeof *instance);
    if (instance != NULL) {
        cir_assets_retain(context->assets, resource);
        *instance = (CirLevelInstance){
            .reference_count = 1,
            .assets = context->assets,
            .resource = resource,
            .block = {.heap = context->heap},
        };
    }
    return instance;
}

static bool copy_latest_version(const CirContext *context, CirLevelInstance *instance)
{
    const CirLevelData *level = cir_resource_data(instance->resource);
    const CirPacker packer = {.registry = context->registry};

    instance->version = cir_resource_version(instance->resource);
    return cir_schema_pack(&packer, cir_level_resource.data, level, &instance->block, NULL) &&
           CIR_ARRAY_RESIZE(context->heap, instance->handles, level->entities.count);
}

// Copies `after` to `target` if it differs from `before`, and says whether it did.
static bool copy_edited(void *target, const void *before, const void *after, size_t size)
{
    const bool is_edited = memcmp(before, after, size) != 0;
    if (is_edited) {
        memcpy(target, after, size);
    }
    return is_edited;
}

static void apply_pose(CirTransforms *transforms, uint32_t index, const CirLevelEntity *before,
                       const CirLevelEntity *after)
{
    CirPose pose = transforms->poses[index];
    bool edited = copy_edited(&pose.position, &before->position, &after->position, sizeof(CirVec3));
    edited |= copy_edited(&pose.rotation, &before->rotation, &after->rotation, sizeof(CirQuat));
    edited |= copy_edited(&pose.scale, &before->scale, &after->scale, sizeof(CirVec3));

    if (edited) {
        *cir_transforms_edit(transforms, index) = pose;
        cir_transforms_jump(transforms, index);
    }
}

// `before` and `after` are NULL where that version of the file lacks the component.
static bool apply_component(CirStore *store, CirEntity entity, const char *before,
                            const char *after, CirError *error)
{
    if (after == NULL) {
        if (before != NULL) {
            cir_store_remove(store, entity.index);
        }
        return true;
    }
    if (before == NULL) {
        cir_store_draft(store, after);
        return cir_store_commit(store, entity, error);
    }

    // A component that the game has removed stays removed.
    const void *current = cir_store_find(store, entity.index);
    if (current == NULL) {
        return true;
    }

    const CirType *type = store->component->type;
    char *draft = cir_store_draft(store, current);
    bool edited = false;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const uint32_t offset = type->fields[i].offset;
        edited |=
            copy_edited(draft + offset, before + offset, after + offset, type->fields[i].size);
    }
    return !edited || cir_store_commit(store, entity, error);
}

static bool apply_entity(CirWorld *world, CirEntity entity, const CirLevelEntity *before,
                         const CirLevelEntity *after, CirError *error)
{
    apply_pose(&world->transforms, entity.index, before, after);

    bool applied =
        before->name == after->name ||
        cir_entities_rename(&world->entities, entity.index, cir_name_text(after->name), error);
    for (uint32_t i = 0; i < world->stores.count; i++) {
        CirStore *store = &world->stores.items[i];
        const CirName tag = cir_name_hash(store->component->type->name);
        applied &= apply_component(store, entity, cir_level_entity_component(before, tag),
                                   cir_level_entity_component(after, tag), error);
    }
    return applied;
}

static bool add_entity(CirWorld *world, CirLevelInstance *instance, uint32_t index, CirError *error)
{
    const CirLevelEntity *written = &CIR_ITEMS(level_of(instance)->entities)[index];

    // What is added to a destroyed entity is destroyed with it.
    CirEntity parent = CIR_NO_ENTITY;
    if (written->parent != 0) {
        parent = instance->handles.items[written->parent - 1];
        if (!cir_entities_contain(&world->entities, parent)) {
            return true;
        }
    }

    const uint32_t added = cir_world_add_entity(world, "", parent.index, error);
    const CirEntity entity = cir_entities_handle(&world->entities, added);
    instance->handles.items[index] = entity;

    static const CirLevelEntity blank = {.rotation = {{0, 0, 0, 1}}, .scale = {{1, 1, 1}}};
    return added != 0 && apply_entity(world, entity, &blank, written, error);
}

// `is_kept` may be NULL, to remove them all.
static void remove_entities(CirWorld *world, const CirLevelInstance *instance, const bool *is_kept)
{
    for (uint32_t i = 0; i < instance->handles.count; i++) {
        const CirEntity entity = instance->handles.items[i];
        if ((is_kept == NULL || !is_kept[i]) && cir_entities_contain(&world->entities, entity)) {
            cir_world_remove_entity(world, entity.index);
        }
    }
}

static void report(const CirWorld *world, const CirLevelInstance *instance,
                   const CirLevelEntity *entity, const CirError *error)
{
    const char *name = cir_name_text(cir_resource_name(instance->resource));
    const CirPath path = cir_assets_locate(instance->assets, name);
    cir_diagnostics_error(world->context->diagnostics, error->code, CIR_IN_FILE(path.text),
                          "the entity \"%s\" cannot be given its values: %s",
                          entity->name == 0 ? "" : cir_name_text(entity->name), error->message);
}

// False, with nothing changed, when there is no memory for the comparison.
static bool apply_edit(CirWorld *world, const CirLevelInstance *old, CirLevelInstance *next,
                       CirArena *arena)
{
    const CirLevelData *before = level_of(old);
    const CirLevelData *after = level_of(next);
    const uint32_t *matches = cir_level_match(arena, world->context->registry, before, after);
    bool *is_kept = CIR_ARENA_NEW(arena, bool, before->entities.count);
    if (matches == NULL || is_kept == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < after->entities.count; i++) {
        if (matches[i] != 0) {
            is_kept[matches[i] - 1] = true;
            next->handles.items[i] = old->handles.items[matches[i] - 1];
        }
    }
    remove_entities(world, old, is_kept);

    for (uint32_t i = 0; i < after->entities.count; i++) {
        const CirLevelEntity *written = &CIR_ITEMS(after->entities)[i];
        const CirEntity entity = next->handles.items[i];

        CirError error;
        bool applied = true;
        if (matches[i] == 0) {
            applied = add_entity(world, next, i, &error);
        } else if (cir_entities_contain(&world->entities, entity)) {
            const CirLevelEntity *was = &CIR_ITEMS(before->entities)[matches[i] - 1];
            applied = apply_entity(world, entity, was, written, &error);
        }

        if (!applied) {
            report(world, next, written, &error);
        }
    }
    return true;
}

bool cir_world_reload_level(CirWorld *world)
{
    CirLevelInstance *old = world->level;
    if (old == NULL || cir_resource_version(old->resource) == old->version) {
        return false;
    }

    const CirContext *context = world->context;
    CirArena arena = {.heap = context->heap};
    CirLevelInstance *next = create_instance(context, old->resource);
    const bool applied =
        next != NULL && copy_latest_version(context, next) && apply_edit(world, old, next, &arena);
    cir_arena_free(&arena);

    cir_map_clear(&world->reported);
    world->level = applied ? next : old;
    cir_level_instance_release(applied ? old : next);
    return applied || cir_report_memory(context->diagnostics);
}

bool cir_world_load_level(CirWorld *world, CirName name)
{
    const CirContext *context = world->context;
    CirResource *resource = cir_assets_acquire(context->assets, &cir_level_resource, name);
    if (resource == NULL) {
        return false;
    }

    CirLevelInstance *instance = create_instance(context, resource);
    cir_assets_release(context->assets, resource);
    if (instance == NULL) {
        return cir_report_memory(context->diagnostics);
    }

    if (world->level != NULL) {
        remove_entities(world, world->level, NULL);
        cir_level_instance_release(world->level);
    }
    world->level = instance;
    return cir_assets_wait(context->assets, resource) && cir_world_reload_level(world);
}

bool cir_world_awaits_level(const CirWorld *world)
{
    return world->level != NULL && world->level->version == 0;
}

uint32_t cir_world_level_version(const CirWorld *world)
{
    return world->level == NULL ? 0 : world->level->version;
}
