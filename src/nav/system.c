#include "nav/system.h"

#include "asset/assets.h"
#include "base/context.h"
#include "base/math.h"
#include "cirrate/changes.h"
#include "cirrate/worlds.h"

typedef struct Compiled {
    const CirNavBaked *baked; // NULL if there is none.
    uint64_t checksum;
} Compiled;

static Compiled read_compiled(CirContext *context, const CirNavSettings *settings)
{
    if (context->assets == NULL || settings->baked == 0) {
        return (Compiled){0};
    }

    CirResource *resource = cir_assets_find(context->assets, settings->baked);
    if (!cir_assets_wait(context->assets, resource) ||
        cir_resource_type(resource) != &cir_nav_baked_resource) {
        return (Compiled){0};
    }
    return (Compiled){cir_resource_data(resource), cir_resource_checksum(resource)};
}

CirNavLayout *cir_nav_find_layout(CirNav *nav, CirEntity entity)
{
    for (uint32_t i = 0; i < nav->layout_count; i++) {
        if (cir_entity_equals(nav->layouts.items[i].header.entity, entity)) {
            return &nav->layouts.items[i];
        }
    }
    return NULL;
}

static void drop_mesh(CirNav *nav, uint32_t index)
{
    cir_nav_mesh_destroy(nav->meshes.items[index]);
    nav->meshes.items[index] = nav->meshes.items[--nav->meshes.count];
}

static uint32_t find_mesh_index(const CirNav *nav, CirEntity entity)
{
    uint32_t index = 0;
    while (index < nav->meshes.count &&
           !cir_entity_equals(nav->meshes.items[index]->info.entity, entity)) {
        index++;
    }
    return index;
}

static CirNavMesh *open_mesh(CirContext *context, CirNav *nav, CirEntity entity, Compiled compiled)
{
    const uint32_t index = find_mesh_index(nav, entity);
    if (index < nav->meshes.count) {
        if (nav->meshes.items[index]->checksum == compiled.checksum) {
            return nav->meshes.items[index];
        }
        drop_mesh(nav, index);
    }

    CirHeap *heap = context->heap;
    CirNavMesh *mesh = CIR_ARRAY_RESERVE(heap, nav->meshes, nav->meshes.count + 1)
                           ? cir_nav_mesh_create(heap, entity, compiled.baked, compiled.checksum)
                           : NULL;
    if (mesh == NULL) {
        cir_call_fail_memory(context);
        return NULL;
    }
    nav->meshes.items[nav->meshes.count++] = mesh;
    return mesh;
}

// Before its first tick a mesh has what that tick would give it now, so `init` finds doors shut.
static const CirNavLayout *present_layout(CirContext *context, CirNav *nav, const CirNavMesh *mesh)
{
    const CirEntity entity = mesh->info.entity;
    const CirNavLayout *layout = cir_nav_find_layout(nav, entity);
    if (layout != NULL && layout->header.is_settled) {
        return layout;
    }

    cir_arena_reset(&nav->scratch);
    cir_nav_layout_reset(&nav->first_layout, entity, cir_entity_world(context, entity));
    const CirNavUpdate update =
        cir_nav_layout_update(context, &nav->first_layout, &mesh->grid, 0, &nav->scratch);
    return update == CIR_NAV_OUT_OF_MEMORY ? NULL : &nav->first_layout;
}

static bool follow(CirContext *context, CirNav *nav, CirNavMesh *mesh, const CirNavBaked *baked)
{
    const CirNavLayout *layout = present_layout(context, nav, mesh);
    if (layout == NULL || !cir_nav_mesh_follow(context, mesh, baked, layout, &nav->workshop)) {
        drop_mesh(nav, find_mesh_index(nav, mesh->info.entity));
        cir_call_fail_memory(context);
        return false;
    }
    return true;
}

CirNavMesh *cir_nav_mesh_of(CirContext *context, CirNav *nav, CirEntity entity)
{
    const Compiled compiled =
        read_compiled(context, cir_component_get(context, &cir_nav_mesh_component, entity));
    CirNavMesh *mesh = compiled.baked == NULL ? NULL : open_mesh(context, nav, entity, compiled);
    return mesh != NULL && follow(context, nav, mesh, compiled.baked) ? mesh : NULL;
}

// How well a mesh suits an agent. Lower is better, term by term.
typedef struct Misfit {
    float terms[5];
} Misfit;

static Misfit misfit_of(const CirNavBaked *baked, CirVec3 position, float radius, float height)
{
    const CirNavSettings *settings = &baked->settings;
    const CirBounds box = baked->bounds;
    const bool covers = position.x >= box.min.x && position.x <= box.max.x &&
                        position.y >= box.min.y - settings->height &&
                        position.y <= box.max.y + settings->height && position.z >= box.min.z &&
                        position.z <= box.max.z;
    return (Misfit){{
        covers ? 0.0f : 1.0f,
        CIR_MAX(radius - settings->radius, 0),
        CIR_MAX(height - settings->height, 0),
        settings->radius,
        settings->height,
    }};
}

static bool is_better(const Misfit *a, const Misfit *b)
{
    for (uint32_t i = 0; i < CIR_COUNT(a->terms); i++) {
        if (a->terms[i] != b->terms[i]) {
            return a->terms[i] < b->terms[i];
        }
    }
    return false;
}

CirNavMesh *cir_nav_find_mesh(CirContext *context, CirWorldId world, CirVec3 position, float radius,
                              float height)
{
    const CirComponentArray all = cir_component_array(context, &cir_nav_mesh_component);
    const CirNavSettings *settings = all.items;

    CirEntity best = CIR_NO_ENTITY;
    Misfit least = {{2}};
    for (uint32_t i = 0; i < all.count; i++) {
        const bool is_here = cir_entity_equals(cir_entity_world(context, all.entities[i]), world);
        const CirNavBaked *baked = is_here ? read_compiled(context, &settings[i]).baked : NULL;
        const Misfit misfit = baked == NULL ? least : misfit_of(baked, position, radius, height);
        if (is_better(&misfit, &least)) {
            best = all.entities[i];
            least = misfit;
        }
    }

    return cir_entity_is_null(best)
               ? NULL
               : cir_nav_mesh_of(context, cir_system_data(context, &cir_nav_system), best);
}

static bool has_nav_mesh(CirContext *context, CirEntity entity)
{
    return cir_entity_exists(context, entity) &&
           cir_component_get(context, &cir_nav_mesh_component, entity) != NULL;
}

static void drop_unused(CirContext *context, CirNav *nav)
{
    for (uint32_t i = nav->meshes.count; i-- > 0;) {
        if (!has_nav_mesh(context, nav->meshes.items[i]->info.entity)) {
            drop_mesh(nav, i);
        }
    }

    for (uint32_t i = nav->layout_count; i-- > 0;) {
        const CirNavLayout layout = nav->layouts.items[i];
        if (!has_nav_mesh(context, layout.header.entity) ||
            !cir_entity_equals(cir_entity_world(context, layout.header.entity),
                               layout.header.world)) {
            nav->layouts.items[i] = nav->layouts.items[--nav->layout_count];
            nav->layouts.items[nav->layout_count] = layout;
        }
    }
}

static void take_changes(CirContext *context, CirNav *nav)
{
    bool has_changes = false;
    for (CirNavRole role = 0; role < CIR_NAV_ROLE_COUNT; role++) {
        CirComponentChange change;
        while (cir_component_take_change(context, cir_nav_role_component(role), &change)) {
            has_changes = true;
        }
    }

    for (uint32_t i = 0; i < nav->layout_count; i++) {
        nav->layouts.items[i].header.is_behind |= has_changes;
    }
}

static CirNavLayout *add_layout(CirContext *context, CirNav *nav)
{
    if (nav->layout_count == nav->layouts.count &&
        CIR_ARRAY_PUSH(context->heap, nav->layouts) == NULL) {
        return NULL;
    }
    return &nav->layouts.items[nav->layout_count++];
}

static CirNavUpdate update_layout(CirContext *context, CirNav *nav, const CirNavMesh *mesh,
                                  uint32_t budget)
{
    const CirEntity entity = mesh->info.entity;
    CirNavLayout *layout = cir_nav_find_layout(nav, entity);
    if (layout == NULL) {
        layout = add_layout(context, nav);
        if (layout == NULL) {
            return CIR_NAV_OUT_OF_MEMORY;
        }
        cir_nav_layout_reset(layout, entity, cir_entity_world(context, entity));
    }
    if (!layout->header.is_behind) {
        return CIR_NAV_UPDATED;
    }

    cir_arena_reset(&nav->scratch);
    return cir_nav_layout_update(context, layout, &mesh->grid, budget, &nav->scratch);
}

static void tick_mesh(CirContext *context, CirNav *nav, CirEntity entity,
                      const CirNavSettings *settings)
{
    if (settings->baked == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "a nav_mesh is built by the compiler, so a game cannot add or spawn one; "
                      "put it in a level");
        return;
    }

    const Compiled compiled = read_compiled(context, settings);
    CirNavMesh *mesh = compiled.baked == NULL ? NULL : open_mesh(context, nav, entity, compiled);
    if (mesh == NULL) {
        return;
    }

    const CirNavUpdate update = update_layout(context, nav, mesh, settings->tiles_per_tick);
    if (update == CIR_NAV_OUT_OF_MEMORY) {
        cir_call_fail_memory(context);
    } else if (update == CIR_NAV_TOO_MANY_KINDS) {
        cir_call_fail(context, CIR_ERROR_LIMIT,
                      "a world's areas and links have at most %d kinds, and %d pairs of a kind and "
                      "a cost; the rest count as plain ground",
                      CIR_NAV_KIND_COUNT - 1, CIR_NAV_AREA_COUNT - 2);
    }
    follow(context, nav, mesh, compiled.baked);
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    CirNav *nav = data;
    drop_unused(context, nav);
    take_changes(context, nav);

    const CirComponentArray all = cir_component_array(context, &cir_nav_mesh_component);
    const CirNavSettings *settings = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        tick_mesh(context, nav, all.entities[i], &settings[i]);
    }
}

static bool save_layouts(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;
    const CirNav *nav = data;
    cir_state_write(writer, &nav->layout_count, sizeof nav->layout_count);
    for (uint32_t i = 0; i < nav->layout_count; i++) {
        cir_nav_layout_save(&nav->layouts.items[i], writer);
    }
    return true;
}

static bool restore_layouts(CirContext *context, void *data, CirStateReader *reader,
                            CirError *error)
{
    CirNav *nav = data;
    nav->layout_count = 0;

    uint32_t count = 0;
    bool is_read = cir_state_read(reader, &count, sizeof count, error);
    for (uint32_t i = 0; is_read && i < count; i++) {
        CirNavLayout *layout = add_layout(context, nav);
        is_read = layout != NULL ? cir_nav_layout_restore(layout, context->heap, reader, error)
                                 : cir_fail_memory(error);
    }

    nav->layout_count = is_read ? nav->layout_count : 0;
    return is_read;
}

static bool list_layouts(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    uint32_t count = 0;
    bool is_read = cir_state_read(reader, &count, sizeof count, error);
    for (uint32_t i = 0; is_read && i < count; i++) {
        is_read = cir_nav_layout_list(reader, lister, error);
    }
    return is_read;
}

static bool create(CirContext *context, void *data, CirError *error)
{
    (void)error;
    CirNav *nav = data;
    nav->workshop.heap = context->heap;
    nav->scratch.heap = context->heap;
    nav->results.heap = context->heap;
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirNav *nav = data;
    for (uint32_t i = 0; i < nav->meshes.count; i++) {
        cir_nav_mesh_destroy(nav->meshes.items[i]);
    }
    for (uint32_t i = 0; i < nav->layouts.count; i++) {
        CIR_ARRAY_FREE(context->heap, nav->layouts.items[i].volumes);
    }

    CIR_ARRAY_FREE(context->heap, nav->meshes);
    CIR_ARRAY_FREE(context->heap, nav->layouts);
    CIR_ARRAY_FREE(context->heap, nav->first_layout.volumes);
    cir_nav_workshop_free(&nav->workshop);
    cir_arena_free(&nav->scratch);
    cir_arena_free(&nav->results);
}

const CirSystem cir_nav_system = {
    .name = "nav",
    .size = sizeof(CirNav),
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .save = save_layouts,
    .restore = restore_layouts,
    .list = list_layouts,
};
