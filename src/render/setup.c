#include "render/setup.h"

#include "base/schema_pack.h"
#include "render/view/values.h"

static CirAny initial_value(const CirLiteral *literal)
{
    static const CirType *const types[] = {&cir_type_float, &cir_type_vec2, &cir_type_vec3,
                                           &cir_type_vec4};
    if (literal->kind == CIR_LITERAL_BOOL) {
        return (CirAny){&cir_type_bool, {.boolean = literal->numbers.x != 0}};
    }
    return (CirAny){types[literal->count - 1], {.vec4 = literal->numbers}};
}

static bool make_tables(CirDevice *device, CirSetup *setup)
{
    const uint32_t count = setup->config->settings.count;
    setup->settings = CIR_ARENA_NEW(&setup->arena, CirVariable *, count);
    setup->rows = CIR_ARENA_NEW(&setup->arena, CirVec4, CIR_VIEW_ROW_COUNT + count);
    return (setup->settings != NULL && setup->rows != NULL) ||
           cir_report_memory(&device->diagnostics);
}

void cir_setup_declare_settings(CirDevice *device, CirSetup *setup, CirVariables *variables)
{
    const CirLiteralList *settings = &setup->config->settings;
    for (uint32_t i = 0; i < settings->count; i++) {
        const CirNamedLiteral *setting = &CIR_ITEMS(*settings)[i];
        const CirVariableDesc desc = {
            .name = cir_arena_format(&setup->arena, "render.%s", cir_name_text(setting->key.name)),
            .doc = "A setting of the render_config.",
            .initial = initial_value(&setting->value),
        };
        if (desc.name != NULL) {
            setup->settings[i] = cir_variables_declare(variables, &desc, &device->diagnostics);
        }
        if (setup->settings[i] == NULL) {
            cir_report_memory(&device->diagnostics);
        }
    }
}

static bool add_viewport(CirSetup *setup, const CirGraphDesc *desc, const CirViewport *source)
{
    const CirGraph *graph = cir_graph_build(desc, source);
    if (graph == NULL) {
        return false;
    }

    CirViewportSetup *viewport = &setup->viewports[setup->viewport_count];
    viewport->graph = graph;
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
    setup->viewports = CIR_ARENA_NEW(&setup->arena, CirViewportSetup, config->viewports.count);
    if (setup->viewports == NULL) {
        return cir_report_memory(&device->diagnostics);
    }

    const CirGraphDesc desc = {&setup->arena, &device->diagnostics, registry, cir_name_text(name),
                               config};
    for (uint32_t i = 0; i < config->viewports.count; i++) {
        if (!add_viewport(setup, &desc, &CIR_ITEMS(config->viewports)[i]) ||
            (device->gpu != NULL && !cir_targets_check(device, setup->viewports[i].graph))) {
            return false;
        }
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
                           const CirRenderConfig *config)
{
    CirSetup *setup = cir_heap_allocate(device->heap, sizeof *setup);
    if (setup == NULL) {
        cir_report_memory(&device->diagnostics);
        return NULL;
    }

    setup->arena.heap = device->heap;
    setup->packed_config.heap = device->heap;
    setup->viewports_by_name.heap = device->heap;
    if (!copy_config(device, setup, registry, config) || !make_tables(device, setup) ||
        !add_viewports(device, setup, registry, name)) {
        cir_setup_destroy(device, setup);
        return NULL;
    }
    return setup;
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
        cir_targets_free(device, &viewport->scratch);
        for (uint32_t instance = 0; instance < CIR_VIEWPORT_MAX_INSTANCES; instance++) {
            cir_targets_free(device, &viewport->kept[instance]);
        }
    }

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
    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        const CirViewportSetup *viewport = &setup->viewports[i];
        for (uint32_t pass = 0; pass < viewport->graph->pass_count; pass++) {
            const CirGraphPass *source = viewport->graph->passes[pass];
            const bool is_unneeded = source->draws_canvas && !device->draws_canvas;
            if (cir_graph_pass_has_programs(source) && !is_unneeded) {
                refresh_pass(device, &(CirLinkSubject){viewport->graph, pass},
                             &viewport->passes[pass]);
                is_complete &= viewport->passes[pass].technique != NULL || source->draws_canvas;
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

// A setting that could not be declared keeps the value in its file.
static CirVec4 numbers_of(const CirVariable *variable, const CirLiteral *initial)
{
    if (variable == NULL) {
        return initial->numbers;
    }
    if (initial->kind == CIR_LITERAL_BOOL) {
        return (CirVec4){{variable->value.boolean ? 1.0f : 0.0f}};
    }
    return variable->value.vec4;
}

void cir_setup_read_settings(CirDevice *device, CirSetup *setup, uint32_t canvas_parts)
{
    CirVec4 *settings = setup->rows + CIR_VIEW_ROW_COUNT;
    for (uint32_t i = 0; i < setup->config->settings.count; i++) {
        settings[i] = numbers_of(setup->settings[i], &CIR_ITEMS(setup->config->settings)[i].value);
    }

    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        CirViewportSetup *viewport = &setup->viewports[i];
        const CirGraph *graph = viewport->graph;
        CirSwitches switches = 0;
        for (uint32_t bit = 0; bit < graph->switch_count; bit++) {
            switches |= (CirSwitches)(settings[graph->switches[bit]].x != 0) << bit;
        }

        if (canvas_parts != viewport->schedule.canvas_parts) {
            viewport->schedule.canvas_parts = canvas_parts;
            cir_schedule_make(&viewport->schedule, graph, viewport->schedule.switches);
        }
        if (switches != viewport->asked_switches &&
            cir_graph_check_switches(graph, switches, &device->diagnostics)) {
            cir_schedule_make(&viewport->schedule, graph, switches);
        }
        viewport->asked_switches = switches;
    }
}
