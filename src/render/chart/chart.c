#include "render/chart/chart.h"

#include "base/name.h"
#include "render/settings.h"

const char *cir_chart_kind(const CirGraphPass *pass)
{
    static const char *const kinds[] = {
        [CIR_PASS_MESHES] = "meshes",
        [CIR_PASS_RASTER] = "draw",
        [CIR_PASS_COMPUTE] = "compute",
        [CIR_PASS_TRANSFER] = "transfer",
    };
    return kinds[pass->kind];
}

// Settings

static const char *describe_changes(const CirChartDesc *desc)
{
    CirPath text = {""};
    for (uint32_t i = 0; i < desc->variables->all.count; i++) {
        const CirVariable *variable = desc->variables->all.items[i];
        if (variable->pending != NULL) {
            text = cir_path_format("%s%s%s=%s", text.text, text.text[0] == '\0' ? "" : ", ",
                                   variable->desc.name, variable->pending);
        }
    }
    return cir_arena_copy_string(desc->arena, text.text);
}

// There is no scene, so each of its values that a condition tests becomes a variable.
static void put_scene_values(const CirChartDesc *desc)
{
    const CirGraph *graph = desc->viewport->graph;
    for (uint32_t i = 0; i < graph->subject_count; i++) {
        const CirSubject *subject = &graph->subjects[i];
        if (subject->setting != NULL) {
            continue;
        }

        const CirVariableDesc number = {cir_name_text(subject->name), "", {&cir_type_float}};
        const CirVariable *variable =
            cir_variables_declare(desc->variables, &number, &desc->device->diagnostics);
        const float value = variable == NULL ? 0 : variable->value.number;
        desc->setup->rows[subject->row].x = value;
        desc->setup->built_features |= value != 0 ? subject->feature_bit : 0;
    }
}

static void schedule_view(const CirChartDesc *desc)
{
    CirDevice *device = desc->device;
    CirViewportSetup *viewport = desc->viewport;
    cir_settings_declare(device, desc->setup, desc->variables, false);
    cir_settings_reset(desc->setup);
    cir_settings_override(device, desc->setup, NULL, 0);
    put_scene_values(desc);
    cir_variables_report_unknown(desc->variables, &device->diagnostics);

    const uint32_t whole_canvas = ((1u << CIR_CANVAS_PART_COUNT) - 1) | 1u << CIR_CANVAS_LAYERS;
    cir_setup_choose_branches(device, desc->setup, viewport, whole_canvas);
    cir_schedule_make(&viewport->schedule, viewport->graph, viewport->schedule.switches);
}

// Passes

// As a config would write it.
static CirPath describe_switch(const CirGraph *graph, const CirSwitch *own, bool is_negated)
{
    static const char *const signs[][2] = {
        [CIR_RELATION_EQUAL] = {"==", "!="},
        [CIR_RELATION_LESS] = {"<", ">="},
        [CIR_RELATION_GREATER] = {">", "<="},
    };
    const CirSubject *subject = &graph->subjects[own->subject];
    const char *name = cir_name_text(subject->name);
    const char *sign = signs[own->relation][is_negated];

    const CirSetting *setting = subject->setting == NULL ? NULL : &subject->setting->setting;
    for (uint32_t i = 0; setting != NULL && i < setting->choices.count; i++) {
        if ((float)i == own->number) {
            const char *choice = cir_name_text(CIR_ITEMS(setting->choices)[i]);
            return cir_path_format("%s %s %s", name, sign, choice);
        }
    }
    if (own->relation == CIR_RELATION_EQUAL && own->number == 0) {
        return cir_path_format("%s%s", is_negated ? "" : "!", name);
    }
    return cir_path_format("%s %s %g", name, sign, own->number);
}

static CirSwitches unmet_switches(const CirGraphPass *pass, CirSwitches switches)
{
    return (pass->needs_on & ~switches) | (pass->needs_off & switches);
}

static const char *describe_needs(const CirChartDesc *desc, const CirGraphPass *pass)
{
    const CirGraph *graph = desc->viewport->graph;
    const CirSwitches unmet = unmet_switches(pass, desc->viewport->schedule.switches);
    CirPath text = {""};
    for (uint32_t i = 0; i < graph->switch_count; i++) {
        if ((unmet >> i & 1) != 0) {
            const bool is_negated = (pass->needs_off >> i & 1) != 0;
            text = cir_path_format("%s%s%s", text.text, text.text[0] == '\0' ? "" : " and ",
                                   describe_switch(graph, &graph->switches[i], is_negated).text);
        }
    }
    return cir_arena_copy_string(desc->arena, text.text);
}

static bool are_one_step(const CirGraphPass *left, const CirGraphPass *right)
{
    return left->layer == right->layer && left->place.line == right->place.line &&
           left->place.column == right->place.column && left->label == right->label;
}

// Of the passes that one step was declared as, whether another is nearer to running.
static bool has_better_twin(const CirGraph *graph, uint32_t index, CirSwitches switches)
{
    const CirGraphPass *pass = graph->passes[index];
    const int distance = __builtin_popcountll(unmet_switches(pass, switches));
    for (uint32_t i = 0; distance > 0 && i < graph->pass_count; i++) {
        const CirGraphPass *other = graph->passes[i];
        const int other_distance = __builtin_popcountll(unmet_switches(other, switches));
        const bool is_twin = are_one_step(pass, other) && (pass->needs_on != other->needs_on ||
                                                           pass->needs_off != other->needs_off);
        if (is_twin && (other_distance < distance || (other_distance == distance && i < index))) {
            return true;
        }
    }
    return false;
}

// False if memory runs out.
static bool add_passes(const CirChartDesc *desc, CirChart *chart)
{
    const CirGraph *graph = chart->graph;
    const CirSchedule *schedule = &desc->viewport->schedule;
    const CirStep *step = schedule->steps;

    for (uint32_t i = 0; i < graph->pass_count; i++) {
        if (has_better_twin(graph, i, schedule->switches)) {
            continue;
        }

        CirChartPass *pass = &chart->passes[chart->pass_count++];
        *pass = (CirChartPass){graph->passes[i], i, CIR_CHART_RUNS};
        pass->needs = describe_needs(desc, pass->source);
        if (pass->needs == NULL) {
            return false;
        }

        if (schedule->runs[i]) {
            pass->continues = step++->continues;
        } else if (!cir_graph_pass_is_on(pass->source, schedule->switches)) {
            pass->status = CIR_CHART_OFF;
        } else if (pass->source->use_count > 0) {
            // One with no uses is there only for its hook, which does run.
            pass->status = CIR_CHART_CULLED;
            pass->is_idle =
                desc->drawn != NULL && (schedule->skips[i] || pass->source->draws_canvas);
        }
        chart->counts[pass->status]++;
    }
    return true;
}

// Resources

static const char *lifetime_of(const CirGraph *graph, uint32_t index)
{
    const CirGraphResource *resource = &graph->resources[index];
    if (index == CIR_GRAPH_BACK_BUFFER) {
        return "screen";
    }
    return resource->is_shared ? "shared" : resource->is_kept ? "viewport" : "view";
}

static void add_resource(const CirChartDesc *desc, const CirViewTargets *targets, CirChart *chart,
                         uint32_t index)
{
    const CirGraph *graph = chart->graph;
    const CirGraphResource *source = &graph->resources[index];
    CirChartResource *resource = &chart->resources[chart->resource_count++];
    *resource = (CirChartResource){
        .index = index,
        .name = cir_graph_resource_name(graph, index),
        .lifetime = lifetime_of(graph, index),
        .is_buffer = cir_graph_is_buffer(graph, index),
        .is_kept = source->is_kept,
        .texture = cir_targets_describe(desc->device, targets, graph, index),
        .first_pass = source->first_pass,
        .last_pass = source->last_pass,
    };

    const CirStorage *storage = cir_targets_find(targets, graph, index);
    if (storage != NULL) {
        resource->size = storage->size + storage->size_in_heap;
        resource->is_in_heap = storage->size_in_heap > 0;
        resource->offset = storage->heap_offset;
        chart->kept_size += source->is_kept ? resource->size : 0;
    }
}

static bool add_resources(const CirChartDesc *desc, CirChart *chart)
{
    CirViewportSetup *viewport = desc->viewport;
    CirStorage back_buffer = {0};
    const CirPlacedView *drawn = desc->drawn;
    const CirViewTargets targets = {
        .scratch = &viewport->scratch[drawn == NULL ? 0 : drawn->scratch],
        .kept = &viewport->kept[drawn == NULL ? 0 : drawn->instance],
        .shared = &desc->setup->shared,
        .back_buffer = &back_buffer,
        .width = desc->width,
        .height = desc->height,
    };
    if (drawn == NULL &&
        !cir_targets_prepare(desc->device, &targets, chart->graph, &viewport->schedule)) {
        return false;
    }

    bool is_listed[CIR_GRAPH_MAX_RESOURCES] = {false};
    for (uint32_t i = 0; i < chart->pass_count; i++) {
        const CirGraphPass *pass = chart->passes[i].source;
        for (uint32_t j = 0; chart->passes[i].status != CIR_CHART_OFF && j < pass->use_count; j++) {
            const uint32_t resource = pass->uses[j].resource;
            if (!is_listed[resource]) {
                add_resource(desc, &targets, chart, resource);
            }
            is_listed[resource] = true;
        }
    }

    chart->heap_size = targets.scratch->heap_size;
    chart->total_size = desc->device->target_bytes;
    chart->saved_size = desc->device->saved_target_bytes;
    return true;
}

const CirChart *cir_chart_make(const CirChartDesc *desc)
{
    CirChart *chart = CIR_ARENA_NEW(desc->arena, CirChart, 1);
    const char *changes = describe_changes(desc);
    if (chart == NULL || changes == NULL) {
        cir_report_memory(&desc->device->diagnostics);
        return NULL;
    }

    chart->graph = desc->viewport->graph;
    chart->width = desc->width;
    chart->height = desc->height;
    chart->changes = changes;
    if (desc->drawn == NULL) {
        schedule_view(desc);
    }
    if (!add_passes(desc, chart)) {
        cir_report_memory(&desc->device->diagnostics);
        return NULL;
    }
    return add_resources(desc, chart) ? chart : NULL;
}
