// Keeps a puppet for each animator, and the file that it plays.
#include "anim/animator/animators.h"

#include "asset/resource_name.h"
#include "base/name.h"
#include "cirrate/changes.h"
#include "cirrate/draw.h"
#include "world/api/component.h"
#include "world/state.h"

#include <string.h>

typedef struct Allocation {
    CirPuppet puppet;
    CirPlayback playback;
} Allocation;

CirPuppet *cir_puppet_lookup(const CirAnimators *animators, CirEntity entity)
{
    CirPuppet *puppet =
        entity.index < animators->by_entity.count ? animators->by_entity.items[entity.index] : NULL;
    return puppet != NULL && cir_entity_equals(puppet->entity, entity) ? puppet : NULL;
}

void cir_playback_free(CirHeap *heap, CirPlayback *playback)
{
    CIR_ARRAY_FREE(heap, playback->played);
    CIR_ARRAY_FREE(heap, playback->draft);
    CIR_ARRAY_FREE(heap, playback->own);
    CIR_ARRAY_FREE(heap, playback->shapes);
    CIR_ARRAY_FREE(heap, playback->program);
    CIR_ARRAY_FREE(heap, playback->posed_shapes);
    CIR_ARRAY_FREE(heap, playback->driven);
    CIR_ARRAY_FREE(heap, playback->poses);
}

void cir_puppet_close(CirContext *context, CirAnimators *animators, uint32_t entity_index)
{
    CirPuppet *puppet = animators->by_entity.items[entity_index];
    if (puppet == NULL) {
        return;
    }

    cir_puppet_set_file(context, puppet, 0);
    cir_playback_free(context->heap, puppet->playback);
    cir_heap_free(context->heap, puppet);

    animators->by_entity.items[entity_index] = NULL;
    animators->is_listed = false;
}

CirPuppet *cir_puppet_open(CirContext *context, CirAnimators *animators, CirEntity entity)
{
    CirPuppet *puppet = cir_puppet_lookup(animators, entity);
    if (puppet != NULL) {
        return puppet;
    }

    const uint32_t count = CIR_MAX(animators->by_entity.count, entity.index + 1);
    Allocation *allocation = CIR_ARRAY_RESIZE(context->heap, animators->by_entity, count)
                                 ? cir_heap_allocate(context->heap, sizeof *allocation)
                                 : NULL;
    if (allocation == NULL) {
        return NULL;
    }

    cir_puppet_close(context, animators, entity.index);
    allocation->puppet = (CirPuppet){entity, .playback = &allocation->playback};
    animators->by_entity.items[entity.index] = &allocation->puppet;
    return &allocation->puppet;
}

void cir_puppet_set_file(CirContext *context, CirPuppet *puppet, CirName file)
{
    CirPlayback *playback = puppet->playback;
    if (file == puppet->file) {
        return;
    }

    if (context->assets != NULL) {
        cir_assets_release(context->assets, playback->resource);
        playback->resource = cir_assets_acquire(context->assets, &cir_animation_resource, file);
    }
    playback->source = 0;
    puppet->file = file;
}

static const CirAnimationSet *wait_for_set(CirContext *context, CirResource *resource)
{
    const bool is_usable = resource != NULL && cir_assets_wait(context->assets, resource) &&
                           cir_resource_type(resource) == &cir_animation_resource;
    return is_usable ? cir_resource_data(resource) : NULL;
}

void cir_puppet_refresh(CirContext *context, CirAnimators *animators, CirPuppet *puppet)
{
    CirPlayback *playback = puppet->playback;
    puppet->set = wait_for_set(context, playback->resource);

    const uint64_t checksum = puppet->set == NULL ? 0 : cir_resource_checksum(playback->resource);
    if (checksum == puppet->checksum) {
        return;
    }

    puppet->checksum = checksum;
    puppet->joint_count = 0;
    playback->is_modified = false;
    playback->driven.count = 0;
    if (puppet->set == NULL) {
        return;
    }

    cir_playback_bind(puppet);
    if (!cir_puppet_fit_pose(context, animators, puppet)) {
        cir_call_fail_memory(context);
        puppet->set = NULL;
        puppet->checksum = 0;
    }
}

// The animator's file, or else the model of the entity's mesh, or 0.
static CirName source_of(const CirWorld *world, CirEntity entity, const CirAnimator *animator)
{
    if (animator->file != 0) {
        return animator->file;
    }

    const CirMesh *mesh = cir_store_find(cir_world_store(world, &cir_mesh_component), entity.index);
    return mesh == NULL ? 0 : mesh->model;
}

static CirName file_of(const CirAnimator *animator, CirName source)
{
    if (animator->file != 0 || source == 0) {
        return source;
    }

    const CirPath unit = cir_resource_name_unit(cir_name_text(source));
    const char separator = strchr(unit.text, '?') == NULL ? '?' : ',';
    return cir_name(cir_path_format("%s%canimation", unit.text, separator).text);
}

static void take_changes(CirContext *context, CirAnimators *animators)
{
    CirComponentChange change;
    while (cir_component_take_change(context, &cir_animator_component, &change)) {
        if (change.kind == CIR_COMPONENT_REMOVED &&
            cir_puppet_lookup(animators, change.entity) != NULL) {
            cir_puppet_close(context, animators, change.entity.index);
        }
    }
}

// NULL after failing the call.
static CirPuppet *catch_up(CirContext *context, CirAnimators *animators, CirEntity entity,
                           const CirAnimator *animator)
{
    CirPuppet *puppet = cir_puppet_open(context, animators, entity);
    if (puppet == NULL) {
        cir_call_fail_memory(context);
        return NULL;
    }

    const CirName source = source_of(context->world, entity, animator);
    if (source == 0 || source != puppet->playback->source) {
        cir_puppet_set_file(context, puppet, file_of(animator, source));
        puppet->playback->source = source;
    }
    cir_puppet_refresh(context, animators, puppet);
    return puppet;
}

CirPuppets cir_puppets(CirContext *context)
{
    CirAnimators *animators = cir_animators_of(context);
    take_changes(context, animators);

    const CirStore *store = cir_world_store(context->world, &cir_animator_component);
    const CirStore *meshes = cir_world_store(context->world, &cir_mesh_component);
    const uint64_t reload_count =
        context->assets == NULL ? 0 : cir_assets_reload_count(context->assets);
    if (animators->is_listed && animators->animator_revision == store->revision &&
        animators->mesh_revision == meshes->revision && animators->reload_count == reload_count) {
        return (CirPuppets){animators->listed.items, animators->listed.count};
    }

    animators->is_listed = false;
    if (!CIR_ARRAY_RESIZE(context->heap, animators->listed, store->entities.count)) {
        cir_call_fail_memory(context);
        return (CirPuppets){0};
    }
    for (uint32_t i = 0; i < store->entities.count; i++) {
        animators->listed.items[i] =
            catch_up(context, animators, store->entities.items[i], cir_store_item(store, i));
        if (animators->listed.items[i] == NULL) {
            return (CirPuppets){0};
        }
    }

    animators->is_listed = true;
    animators->are_meshes_checked = false;
    animators->animator_revision = store->revision;
    animators->mesh_revision = meshes->revision;
    animators->reload_count = reload_count;
    return (CirPuppets){animators->listed.items, animators->listed.count};
}

static void fail_file(CirContext *context, CirEntity entity, CirName file)
{
    if (file == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the animator of \"%s\" has nothing to play; give it a `file`, or give the "
                      "entity a mesh",
                      cir_entity_name(context, entity));
    } else {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the animator of \"%s\" has nothing to play until \"%s\" is mended",
                      cir_entity_name(context, entity),
                      cir_resource_name_path(cir_name_text(file)).text);
    }
}

CirPuppet *cir_puppet_require(CirContext *context, CirEntity entity)
{
    const CirAnimator *animator = cir_component_require(context, &cir_animator_component, entity);
    if (animator == NULL) {
        return NULL;
    }

    CirAnimators *animators = cir_animators_of(context);
    take_changes(context, animators);
    CirPuppet *puppet = catch_up(context, animators, entity, animator);
    if (puppet != NULL && puppet->set == NULL) {
        fail_file(context, entity, puppet->file);
        return NULL;
    }
    return puppet;
}

// Does not fail the call. `*file` gets what it has looked for.
static const CirAnimationSet *find_set(CirContext *context, CirEntity entity,
                                       const CirAnimator *animator, CirName *file)
{
    const CirName source = source_of(context->world, entity, animator);
    const CirPuppet *puppet = cir_puppet_lookup(cir_animators_of(context), entity);
    if (puppet != NULL && source != 0 && puppet->playback->source == source) {
        *file = puppet->file;
        return wait_for_set(context, puppet->playback->resource);
    }

    *file = file_of(animator, source);
    if (context->assets == NULL) {
        return NULL;
    }

    // What has lost its last reference lasts until the assets are updated, which is between ticks.
    CirResource *resource = cir_assets_acquire(context->assets, &cir_animation_resource, *file);
    const CirAnimationSet *set = wait_for_set(context, resource);
    cir_assets_release(context->assets, resource);
    return set;
}

const CirAnimationSet *cir_animator_require_set(CirContext *context, CirEntity entity)
{
    const CirAnimator *animator = cir_component_require(context, &cir_animator_component, entity);
    if (animator == NULL) {
        return NULL;
    }

    CirName file;
    const CirAnimationSet *set = find_set(context, entity, animator, &file);
    if (set == NULL) {
        fail_file(context, entity, file);
    }
    return set;
}

const CirAnimationSet *cir_animator_find_set(CirContext *context, CirEntity entity)
{
    const CirStore *store = cir_world_store(context->world, &cir_animator_component);
    const CirAnimator *animator = cir_store_find(store, entity.index);
    return animator == NULL ? NULL : find_set(context, entity, animator, &(CirName){0});
}

// A puppet outlives its component until the next tick.
static CirPuppet *living_puppet(const CirWorld *world, const CirAnimators *animators,
                                uint32_t entity_index)
{
    if (entity_index >= animators->by_entity.count ||
        cir_store_find(cir_world_store(world, &cir_animator_component), entity_index) == NULL) {
        return NULL;
    }
    return cir_puppet_lookup(animators, cir_entities_handle(&world->entities, entity_index));
}

CirPuppet *cir_puppet_peek(CirContext *context, CirEntity entity)
{
    CirAnimators *animators = cir_animators_of(context);
    CirPuppet *puppet = living_puppet(context->world, animators, entity.index);
    if (puppet == NULL || !cir_entity_equals(puppet->entity, entity)) {
        return NULL;
    }

    cir_puppet_refresh(context, animators, puppet);
    return puppet->set == NULL ? NULL : puppet;
}

const CirPuppet *cir_puppet_find(CirContext *context, CirEntity entity)
{
    const CirPuppet *puppet = cir_puppet_peek(context, entity);
    return puppet != NULL && puppet->joint_count > 0 ? puppet : NULL;
}

const CirPuppet *cir_puppet_drawn(const CirWorld *world, uint32_t entity_index)
{
    const CirAnimators *animators =
        cir_map_pointer(&world->data_by_system, (uintptr_t)&cir_animators_system);
    const CirPuppet *puppet =
        animators == NULL ? NULL : living_puppet(world, animators, entity_index);
    return puppet != NULL && puppet->joint_count > 0 ? puppet : NULL;
}
