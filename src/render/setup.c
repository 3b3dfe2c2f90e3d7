#include "render/setup.h"

#include "base/schema_pack.h"
#include "render/view/values.h"

#include <string.h>

static bool make_tables(CirDevice *device, CirSetup *setup)
{
    const uint32_t count = setup->config->settings.count;
    setup->settings = CIR_ARENA_NEW(&setup->arena, CirVariable *, count);
    setup->textures = CIR_ARENA_NEW(&setup->arena, CirName, count);
    setup->rows = CIR_ARENA_NEW(&setup->arena, CirVec4, CIR_VIEW_ROW_COUNT + count);

    bool valid = setup->settings != NULL && setup->textures != NULL && setup->rows != NULL;
    for (uint32_t i = 0; valid && i < count; i++) {
        const CirName name = CIR_ITEMS(setup->config->settings)[i].key.name;
        valid = cir_map_put(&setup->settings_by_name, name, (CirMapValue){.number = i});
    }
    return valid || cir_report_memory(&device->diagnostics);
}

static bool add_viewport(CirSetup *setup, const CirGraphDesc *desc, const CirViewport *source)
{
    const CirGraph *graph = cir_graph_build(desc, source);
    if (graph == NULL) {
        return false;
    }

    CirViewportSetup *viewport = &setup->viewports[setup->viewport_count];
    viewport->graph = graph;
    cir_targets_expect(&setup->shared, graph);
    viewport->passes = CIR_ARENA_NEW(&setup->arena, CirModifierPass, graph->pass_count);
    viewport->schedule.steps = CIR_ARENA_NEW(&setup->arena, CirStep, graph->pass_count);
    if (viewport->passes == NULL || viewport->schedule.steps == NULL ||
        !cir_map_put(&setup->viewports_by_name, source->key.name,
                     (CirMapValue){.number = setup->viewport_count})) {
        return cir_report_memory(desc->diagnostics);
    }

    viewport->asked_switches = cir_graph_initial_switches(graph);
    cir_schedule_make(&viewport->schedule, graph, viewport->asked_switches);
    setup->viewport_count++;
    return true;
}

static bool add_viewports(CirDevice *device, CirSetup *setup, const CirRegistry *registry,
                          CirName name)
{
    const CirRenderConfig *config = setup->config;
    if (config->viewports.count == 0) {
        return cir_report(&device->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(cir_name_text(name)),
                          "this is only a part of a frame; extend it, or add " CIR_VIEWPORT_ADVICE);
    }

    setup->viewports = CIR_ARENA_NEW(&setup->arena, CirViewportSetup, config->viewports.count);
    if (setup->viewports == NULL) {
        return cir_report_memory(&device->diagnostics);
    }

    CirError error;
    CirShown shown = {0};
    const bool is_read =
        setup->shown == 0 || cir_shown_parse(cir_name_text(setup->shown), &shown, &error);

    const CirGraphDesc desc = {&setup->arena, &device->diagnostics, registry, cir_name_text(name),
                               config,        device->gpu,          &shown};
    for (uint32_t i = 0; i < config->viewports.count; i++) {
        if (!add_viewport(setup, &desc, &CIR_ITEMS(config->viewports)[i]) ||
            (device->gpu != NULL && !cir_targets_check(device, setup->viewports[i].graph))) {
            return false;
        }
    }

    if (!is_read || !cir_shown_check(&shown, setup, &error)) {
        cir_diagnostics_add(&device->diagnostics, &error);
    }
    return true;
}

static bool copy_config(CirDevice *device, CirSetup *setup, const CirRegistry *registry,
                        const CirRenderConfig *config)
{
    CirError error;
    if (!cir_schema_pack(&(CirPacker){registry}, cir_render_config_resource.data, config,
                         &setup->packed_config, &error)) {
        return cir_device_report(device, CIR_NOWHERE, &error);
    }
    setup->config = (const CirRenderConfig *)setup->packed_config.bytes;
    return true;
}

CirSetup *cir_setup_create(CirDevice *device, const CirRegistry *registry, CirName name,
                           const CirRenderConfig *config, CirName shown)
{
    CirSetup *setup = cir_heap_allocate(device->heap, sizeof *setup);
    if (setup == NULL) {
        cir_report_memory(&device->diagnostics);
        return NULL;
    }

    setup->name = name;
    setup->shown = shown;
    setup->arena.heap = device->heap;
    setup->packed_config.heap = device->heap;
    setup->viewports_by_name.heap = device->heap;
    setup->settings_by_name.heap = device->heap;
    setup->held_textures.heap = device->heap;
    if (!copy_config(device, setup, registry, config) || !make_tables(device, setup) ||
        !add_viewports(device, setup, registry, name)) {
        cir_setup_destroy(device, setup);
        return NULL;
    }
    return setup;
}

void cir_setup_take_history(CirSetup *setup, CirSetup *earlier)
{
    const CirBuffer *config = &setup->packed_config;
    if (earlier == NULL || earlier->shown == setup->shown ||
        earlier->packed_config.size != config->size ||
        memcmp(earlier->packed_config.bytes, config->bytes, config->size) != 0) {
        return;
    }

    cir_targets_move(&setup->shared, &earlier->shared);
    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        CirViewportSetup *to = &setup->viewports[i];
        CirViewportSetup *from = &earlier->viewports[i];
        memcpy(to->cameras, from->cameras, sizeof to->cameras);
        for (uint32_t instance = 0; instance < CIR_VIEWPORT_MAX_INSTANCES; instance++) {
            cir_targets_move(&to->kept[instance], &from->kept[instance]);
        }
    }
}

const CirViewportSetup *cir_setup_find_viewport(const CirSetup *setup, CirName name,
                                                CirError *error)
{
    const CirMapValue *index = cir_map_find(&setup->viewports_by_name, name);
    if (index != NULL) {
        return &setup->viewports[index->number];
    }

    CirSuggestion suggestion = {.typed = cir_name_text(name)};
    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        const CirName known = setup->viewports[i].graph->viewport->key.name;
        cir_suggestion_offer(&suggestion, cir_name_text(known));
    }
    cir_error_set(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                  "the render_config has no viewport \"%s\"%s", suggestion.typed,
                  cir_suggestion_hint(&suggestion));
    return NULL;
}

void cir_setup_destroy(CirDevice *device, CirSetup *setup)
{
    if (setup == NULL) {
        return;
    }

    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        CirViewportSetup *viewport = &setup->viewports[i];
        for (uint32_t pass = 0; pass < viewport->graph->pass_count; pass++) {
            cir_technique_destroy(device, viewport->passes[pass].technique);
        }
        for (uint32_t instance = 0; instance < CIR_VIEWPORT_MAX_INSTANCES; instance++) {
            cir_targets_free(device, &viewport->scratch[instance]);
            cir_targets_free(device, &viewport->kept[instance]);
        }
    }

    for (uint32_t i = 0; i < setup->held_textures.capacity; i++) {
        if (setup->held_textures.slots[i].key != 0) {
            cir_assets_release(device->assets, setup->held_textures.slots[i].value.pointer);
        }
    }

    cir_map_free(&setup->held_textures);
    cir_targets_free(device, &setup->shared);
    cir_map_free(&setup->settings_by_name);
    cir_map_free(&setup->viewports_by_name);
    cir_buffer_free(&setup->packed_config);
    cir_arena_free(&setup->arena);
    cir_heap_free(device->heap, setup);
}

static void refresh_pass(CirDevice *device, const CirLinkSubject *subject, CirModifierPass *pass)
{
    CirIngredients ingredients = {0};
    cir_ingredients_add_pass(&ingredients, device, subject);
    if (ingredients.are_loading || ingredients.hash == pass->tried_hash) {
        return;
    }

    pass->tried_hash = ingredients.hash;
    CirTechnique *technique = cir_technique_create(device, subject);
    pass->has_failed = technique == NULL;
    if (technique != NULL) {
        cir_technique_destroy(device, pass->technique);
        pass->technique = technique;
    }
}

bool cir_setup_refresh(CirDevice *device, CirSetup *setup)
{
    bool is_complete = true;
    setup->built_features = device->scene_features;
    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        const CirViewportSetup *viewport = &setup->viewports[i];
        for (uint32_t pass = 0; pass < viewport->graph->pass_count; pass++) {
            const CirGraphPass *source = viewport->graph->passes[pass];
            const bool is_unneeded = (source->draws_canvas && !device->draws_canvas) ||
                                     cir_graph_pass_is_dormant(source, device->scene_features);
            if (cir_graph_pass_has_programs(source) && !is_unneeded) {
                refresh_pass(device, &(CirLinkSubject){viewport->graph, pass},
                             &viewport->passes[pass]);

                const bool is_built = viewport->passes[pass].technique != NULL;
                is_complete &= is_built || source->draws_canvas;
                setup->built_features &= is_built ? UINT32_MAX : ~source->needed_features;
            }
        }
    }
    return is_complete;
}

bool cir_setup_has_failed_pass(const CirSetup *setup)
{
    bool has_failed = false;
    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        const CirViewportSetup *viewport = &setup->viewports[i];
        for (uint32_t pass = 0; pass < viewport->graph->pass_count; pass++) {
            has_failed |= viewport->passes[pass].has_failed;
        }
    }
    return has_failed;
}

void cir_setup_choose_branches(CirDevice *device, const CirSetup *setup, CirViewportSetup *viewport,
                               uint32_t canvas_parts)
{
    CirViewValues *values = (CirViewValues *)setup->rows;
    for (uint32_t i = 0; i < CIR_FEATURE_COUNT; i++) {
        values->features[i].x = (float)(setup->built_features >> i & 1);
    }

    const CirSwitches switches = cir_graph_switches(viewport->graph, setup->rows);
    if (switches != viewport->asked_switches &&
        cir_graph_check_switches(viewport->graph, switches, &device->diagnostics)) {
        viewport->schedule.switches = switches;
    }
    viewport->asked_switches = switches;
    viewport->schedule.canvas_parts = canvas_parts;
}
