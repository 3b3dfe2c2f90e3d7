#include "render/materials.h"

#include "base/name.h"
#include "render/features.h"

#include <math.h>

static void free_build(CirDevice *device, CirMaterialBuild *build)
{
    for (uint32_t i = 0; i < build->passes.count; i++) {
        cir_technique_destroy(device, build->passes.items[i].technique);
    }
    CIR_ARRAY_FREE(device->heap, build->passes);
    *build = (CirMaterialBuild){0};
}

void cir_materials_apply_change(CirDevice *device, CirMap *materials, const CirChange *change)
{
    if (change->type != &cir_material_resource) {
        return;
    }

    CirDeviceMaterial *material = cir_map_pointer(materials, change->name);
    if (change->kind == CIR_CHANGE_UNLOADED && material != NULL) {
        free_build(device, &material->current);
        cir_heap_free(device->heap, material);
        cir_map_remove(materials, change->name);
    } else if (change->kind != CIR_CHANGE_UNLOADED && material == NULL) {
        material = cir_heap_allocate(device->heap, sizeof *material);
        if (material == NULL ||
            !cir_map_put(materials, change->name, (CirMapValue){.pointer = material})) {
            cir_heap_free(device->heap, material);
            cir_report_memory(&device->diagnostics);
            return;
        }
        material->name = change->name;
    }
}

// False if the material's shader has never loaded.
static bool find_sources(const CirDevice *device, CirName name, CirLinkSubject *sources)
{
    const CirMaterial *material = cir_assets_data(device->assets, &cir_material_resource, name);
    *sources = (CirLinkSubject){.material = material};
    if (material != NULL) {
        sources->shader = cir_assets_data(device->assets, &cir_shader_resource, material->shader);
    }
    return sources->shader != NULL;
}

static bool next_pass(const CirDevice *device, CirLinkSubject *subject)
{
    while (cir_link_next_material_pass(subject)) {
        const CirGraphPass *pass = subject->graph->passes[subject->pass];
        if (!cir_graph_pass_is_dormant(pass, device->scene_features)) {
            return true;
        }
    }
    return false;
}

// Steps on to the next way of posing that the material has to draw. After the last it is 0 again.
static bool next_posing(const CirDeviceMaterial *material, CirLinkSubject *subject)
{
    do {
        subject->posing = (subject->posing + 1) % CIR_POSING_SET_COUNT;
    } while (subject->posing != 0 && (material->posings >> subject->posing & 1) == 0);
    return subject->posing != 0;
}

static CirIngredients gather(CirDevice *device, const CirDeviceMaterial *material,
                             const CirLinkSubject *sources, const CirSetup *setup)
{
    CirIngredients ingredients = {.hash = device->primitive_modes | material->posings << 8};
    cir_ingredients_add(&ingredients, device, material->name);
    cir_ingredients_add(&ingredients, device, sources->material->shader);
    for (uint32_t i = 0; i < sources->material->textures.count; i++) {
        cir_ingredients_add(&ingredients, device,
                            CIR_ITEMS(sources->material->textures)[i].texture);
    }
    for (uint32_t i = 0; i < sources->shader->textures.count; i++) {
        cir_ingredients_add(&ingredients, device, CIR_ITEMS(sources->shader->textures)[i].image);
    }

    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        CirLinkSubject subject = *sources;
        subject.graph = setup->viewports[i].graph;
        while (next_pass(device, &subject)) {
            do {
                cir_ingredients_add_pass(&ingredients, device, &subject);
            } while (next_posing(material, &subject));
        }
    }
    return ingredients;
}

CirIngredients cir_materials_gather(CirDevice *device, const CirMap *materials,
                                    const CirSetup *setup)
{
    CirIngredients all = {.hash = 1};
    for (uint32_t i = 0; i < materials->capacity; i++) {
        const CirName name = materials->slots[i].key;
        CirLinkSubject sources;
        if (name != 0 && find_sources(device, name, &sources)) {
            const CirIngredients own =
                gather(device, materials->slots[i].value.pointer, &sources, setup);
            all.hash += own.hash;
            all.are_loading |= own.are_loading;
        }
    }
    return all;
}

static float number_of(const CirLinkSubject *sources, CirName parameter)
{
    return fmaxf(cir_material_number(sources->material, sources->shader, parameter), 0);
}

static float detail_distance(const CirLinkSubject *sources)
{
    return number_of(sources, cir_name_hash("detail_distance"));
}

static float bounds_margin(const CirLinkSubject *sources)
{
    const bool is_displaced = cir_material_is_tessellated(sources->material, sources->shader);
    return number_of(sources, cir_name_hash("bounds_margin")) +
           (is_displaced ? number_of(sources, sources->shader->tessellation_reach) : 0);
}

// Displacement that fades with distance changes as the camera moves, so no shadow of it can be
// kept.
static bool deforms(const CirLinkSubject *sources)
{
    return sources->shader->deforms ||
           (detail_distance(sources) > 0 &&
            cir_material_is_tessellated(sources->material, sources->shader));
}

static bool add_pass(CirDevice *device, CirMaterialPasses *passes, CirName name, uint32_t viewport,
                     const CirLinkSubject *subject)
{
    CirMaterialPass *pass = CIR_ARRAY_PUSH(device->heap, *passes);
    if (pass == NULL) {
        return cir_report_memory(&device->diagnostics);
    }

    const float switch_distance = detail_distance(subject);
    *pass = (CirMaterialPass){
        .viewport = viewport,
        .pass = subject->pass,
        .technique = cir_technique_create(device, subject),
        .identity = name + passes->count,
        .from_distance = subject->is_distant ? switch_distance : 0,
        .to_distance = subject->is_distant ? 0 : switch_distance,
        .posing = subject->posing,
    };
    return pass->technique != NULL;
}

// A software rasteriser pays for the code of live lights even in pixels that have none. So where
// light is baked, a matte material has a variant without; and only that, until there are some.
static bool add_lighting_variants(CirDevice *device, CirMaterialPasses *passes, CirName name,
                                  uint32_t viewport, CirLinkSubject subject)
{
    const uint32_t features = device->scene_features;
    subject.lacks_live_light = (features >> CIR_FEATURE_BAKED_LIGHT & 1) != 0 &&
                               number_of(&subject, cir_name_hash("matte")) > 0;
    if (!add_pass(device, passes, name, viewport, &subject)) {
        return false;
    }

    CirMaterialPass *first = &passes->items[passes->count - 1];
    if (!subject.lacks_live_light || !first->technique->link->asks_for_live_light ||
        (features >> CIR_FEATURE_MIXED_LIGHT & 1) == 0) {
        return true;
    }

    first->lighting = CIR_LIGHTING_ONLY_BAKED;
    subject.lacks_live_light = false;
    const bool is_added = add_pass(device, passes, name, viewport, &subject);
    passes->items[passes->count - 1].lighting = CIR_LIGHTING_LIVE;
    return is_added;
}

static void sum_up_passes(CirMaterialBuild *result)
{
    result->has_back = true;
    for (uint32_t i = 0; i < result->passes.count; i++) {
        const CirLinkage *link = result->passes.items[i].technique->link;
        result->minds_lights |= result->passes.items[i].lighting != CIR_LIGHTING_ANY;
        result->blends |= link->blends;
        result->has_back &= link->cull == CIR_GPU_CULL_NONE;
    }
}

static bool add_distance_variants(CirDevice *device, CirMaterialPasses *passes, CirName name,
                                  uint32_t viewport, CirLinkSubject subject)
{
    bool is_added = add_lighting_variants(device, passes, name, viewport, subject);
    if (detail_distance(&subject) > 0) {
        subject.is_distant = true;
        is_added &= add_lighting_variants(device, passes, name, viewport, subject);
    }
    return is_added;
}

static CirMaterialBuild build(CirDevice *device, const CirDeviceMaterial *material,
                              const CirLinkSubject *sources, const CirSetup *setup, uint64_t hash)
{
    CirMaterialBuild result = {
        .bounds_margin = bounds_margin(sources),
        .posings = material->posings,
        .deforms = deforms(sources),
        .is_built = true,
    };
    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        CirLinkSubject subject = *sources;
        subject.graph = setup->viewports[i].graph;
        while (next_pass(device, &subject)) {
            do {
                result.is_built &=
                    add_distance_variants(device, &result.passes, material->name, i, subject);
            } while (next_posing(material, &subject));
        }
    }

    if (result.is_built) {
        sum_up_passes(&result);
    } else {
        free_build(device, &result);
    }
    result.tried_hash = hash;
    result.has_failed = !result.is_built;
    return result;
}

void cir_materials_refresh(CirDevice *device, const CirMap *materials, const CirSetup *setup)
{
    for (uint32_t i = 0; i < materials->capacity; i++) {
        const CirName name = materials->slots[i].key;
        CirLinkSubject sources;
        if (name == 0 || !find_sources(device, name, &sources)) {
            continue;
        }

        CirDeviceMaterial *material = materials->slots[i].value.pointer;
        const CirIngredients ingredients = gather(device, material, &sources, setup);
        if (ingredients.are_loading || ingredients.hash == material->current.tried_hash) {
            continue;
        }

        const CirMaterialBuild built = build(device, material, &sources, setup, ingredients.hash);
        if (built.is_built) {
            free_build(device, &material->current);
            material->current = built;
        }
        material->current.tried_hash = ingredients.hash;
        material->current.has_failed = built.has_failed;
    }
}

bool cir_materials_move_to(CirDevice *device, const CirMap *materials, const CirSetup *setup)
{
    bool loses_nothing = true;
    for (uint32_t i = 0; i < materials->capacity; i++) {
        const CirName name = materials->slots[i].key;
        CirDeviceMaterial *material = materials->slots[i].value.pointer;
        CirLinkSubject sources;
        if (name != 0 && find_sources(device, name, &sources)) {
            const uint64_t hash = gather(device, material, &sources, setup).hash;
            material->next = build(device, material, &sources, setup, hash);
            loses_nothing &= material->next.is_built || !material->current.is_built;
        }
    }

    for (uint32_t i = 0; i < materials->capacity; i++) {
        CirDeviceMaterial *material = materials->slots[i].value.pointer;
        if (material != NULL && loses_nothing) {
            free_build(device, &material->current);
            material->current = material->next;
            material->next = (CirMaterialBuild){0};
        } else if (material != NULL) {
            free_build(device, &material->next);
        }
    }
    return loses_nothing;
}

bool cir_materials_have_failed(const CirMap *materials)
{
    bool has_failed = false;
    for (uint32_t i = 0; i < materials->capacity; i++) {
        const CirDeviceMaterial *material = materials->slots[i].value.pointer;
        has_failed |= material != NULL && material->current.has_failed;
    }
    return has_failed;
}

void cir_material_note_undrawn(CirDevice *device, CirDeviceMaterial *material,
                               const CirGraph *graph)
{
    material->undrawn_in = graph;
    material->current.is_explained = true;
    device->has_undrawn = true;
}

void cir_materials_warn_undrawn(CirDevice *device, const CirMap *materials)
{
    for (uint32_t i = 0; device->has_undrawn && i < materials->capacity; i++) {
        CirDeviceMaterial *material = materials->slots[i].value.pointer;
        if (material == NULL || material->undrawn_in == NULL) {
            continue;
        }

        CirLinkSubject subject;
        if (find_sources(device, material->name, &subject)) {
            subject.graph = material->undrawn_in;
            cir_link_warn_if_undrawn(&subject, &device->diagnostics);
        }
        material->undrawn_in = NULL;
    }
    device->has_undrawn = false;
}

void cir_materials_free(CirDevice *device, CirMap *materials)
{
    for (uint32_t i = 0; i < materials->capacity; i++) {
        CirDeviceMaterial *material = materials->slots[i].value.pointer;
        if (material != NULL) {
            free_build(device, &material->current);
            cir_heap_free(device->heap, material);
        }
    }
    cir_map_free(materials);
}
