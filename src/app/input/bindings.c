#include "app/input/bindings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/input/stock.h"
#include "base/name.h"
#include "base/suggest.h"

void cir_bindings_init(CirBindings *bindings, CirHeap *heap)
{
    *bindings =
        (CirBindings){.heap = heap, .binding_by_name.heap = heap, .axis_by_name.heap = heap};
}

void cir_bindings_free(CirBindings *bindings)
{
    CIR_ARRAY_FREE(bindings->heap, bindings->changes);
    cir_map_free(&bindings->binding_by_name);
    cir_map_free(&bindings->axis_by_name);
}

static const CirMapValue *find(const CirMap *map, const char *name)
{
    return name[0] == '\0' ? NULL : cir_map_find(map, cir_name_hash(name));
}

bool cir_bindings_is_stock(const CirBindings *bindings, uint32_t index)
{
    return index >= (index < bindings->action_count ? bindings->first_stock_action
                                                    : bindings->first_stock_way);
}

static void apply_changes(CirBindings *bindings)
{
    memcpy(bindings->in_force, bindings->from_file, sizeof bindings->in_force);
    for (uint32_t i = 0; i < bindings->changes.count; i++) {
        const CirBinding *change = &bindings->changes.items[i];
        const CirMapValue *index = cir_map_find(&bindings->binding_by_name, change->name);
        if (index != NULL) {
            bindings->in_force[index->number] = *change;
        }
    }

    bindings->uses_controller = false;
    for (uint32_t i = 0; i < bindings->count; i++) {
        const bool is_own = !cir_bindings_is_stock(bindings, i);
        for (uint32_t j = 0; is_own && j < bindings->in_force[i].count; j++) {
            bindings->uses_controller |= bindings->in_force[i].controls[j] >= CIR_CONTROL_PAD;
        }
    }
}

// Loading

static bool add_binding(CirBindings *bindings, const CirText *name, const char *way,
                        const CirControlList *controls)
{
    char text[CIR_MAX_ACTION_NAME + sizeof ".negative"];
    snprintf(text, sizeof text, "%s%s", cir_text(name), way);

    const uint32_t index = bindings->count++;
    CirBinding *binding = &bindings->from_file[index];
    *binding = (CirBinding){.name = cir_name(text), .count = controls->count};
    for (uint32_t i = 0; i < controls->count; i++) {
        binding->controls[i] = CIR_ITEMS(*controls)[i];
    }
    return cir_map_put(&bindings->binding_by_name, binding->name, (CirMapValue){.number = index});
}

static bool add_axis(CirBindings *bindings, const CirAxisDesc *desc)
{
    const CirAxisSettings *settings = &desc->settings;
    CirAxis *axis = &bindings->axes[bindings->axis_count++];
    *axis = (CirAxis){
        .name = cir_name(cir_text(&desc->name)),
        .dimensions = cir_axis_dimensions(settings),
        .first_value = (bindings->count - bindings->action_count) / 2,
        .first_binding = bindings->count,
        .dead_zone = settings->dead_zone,
        .mouse_scale = settings->mouse_scale,
    };
    if (!cir_map_put(&bindings->axis_by_name, axis->name, (CirMapValue){.pointer = axis})) {
        return false;
    }

    if (axis->dimensions == 1) {
        return add_binding(bindings, &desc->name, ".negative", &settings->negative) &&
               add_binding(bindings, &desc->name, ".positive", &settings->positive);
    }
    return add_binding(bindings, &desc->name, ".left", &settings->ways[CIR_WAY_LEFT]) &&
           add_binding(bindings, &desc->name, ".right", &settings->ways[CIR_WAY_RIGHT]) &&
           add_binding(bindings, &desc->name, ".down", &settings->ways[CIR_WAY_DOWN]) &&
           add_binding(bindings, &desc->name, ".up", &settings->ways[CIR_WAY_UP]);
}

// Of pointers to items that start with their name.
static int compare_names(const void *left, const void *right)
{
    return strcmp(cir_text(*(const void *const *)left), cir_text(*(const void *const *)right));
}

// The order of names decides the numbers in a record, so rearranging the file changes nothing.
static void sort_by_name(const CirSpan *list, size_t item_size, const void **sorted)
{
    for (uint32_t i = 0; i < list->count; i++) {
        sorted[i] = (const char *)cir_span_items(list) + i * item_size;
    }
    qsort(sorted, list->count, sizeof *sorted, compare_names);
}

static bool add_actions(CirBindings *bindings, const CirBindingsFile *file)
{
    const void *sorted[CIR_MAX_ACTIONS];
    bool has_memory = true;

    sort_by_name(&file->actions.span, sizeof(CirActionDesc), sorted);
    for (uint32_t i = 0; has_memory && i < file->actions.count; i++) {
        const CirActionDesc *action = sorted[i];
        const bool is_taken = find(&bindings->binding_by_name, cir_text(&action->name)) != NULL;
        if (!is_taken && bindings->count < CIR_MAX_ACTIONS) {
            has_memory = add_binding(bindings, &action->name, "", &action->controls);
        }
    }
    bindings->action_count = bindings->count;
    return has_memory;
}

static bool add_axes(CirBindings *bindings, const CirBindingsFile *file)
{
    const void *sorted[CIR_MAX_AXIS_VALUES];
    bool has_memory = true;

    sort_by_name(&file->axes.span, sizeof(CirAxisDesc), sorted);
    for (uint32_t i = 0; has_memory && i < file->axes.count; i++) {
        const CirAxisDesc *axis = sorted[i];
        const bool is_taken = find(&bindings->axis_by_name, cir_text(&axis->name)) != NULL;
        const uint32_t used = (bindings->count - bindings->action_count) / 2;
        if (!is_taken && used + cir_axis_dimensions(&axis->settings) <= CIR_MAX_AXIS_VALUES) {
            has_memory = add_axis(bindings, axis);
        }
    }
    return has_memory;
}

// The stock ones come after the file's, where there is room, so they renumber none of those.
static bool add_file(CirBindings *bindings, const CirBindingsFile *file)
{
    bool has_memory = add_actions(bindings, file);
    bindings->first_stock_action = bindings->count;
    has_memory =
        has_memory && add_actions(bindings, &cir_stock_bindings) && add_axes(bindings, file);
    bindings->first_stock_way = bindings->count;
    has_memory = has_memory && add_axes(bindings, &cir_stock_bindings);

    const CirName cursor = cir_name_hash(cir_text(&file->cursor_axis));
    bindings->cursor_axis = cursor == 0 ? NULL : cir_map_pointer(&bindings->axis_by_name, cursor);
    bindings->cursor_speed = file->cursor_speed;
    return has_memory;
}

static void clear(CirBindings *bindings)
{
    bindings->action_count = 0;
    bindings->count = 0;
    bindings->axis_count = 0;
    bindings->cursor_axis = NULL;
    cir_map_clear(&bindings->binding_by_name);
    cir_map_clear(&bindings->axis_by_name);
}

bool cir_bindings_load(CirBindings *bindings, const CirBindingsFile *file)
{
    clear(bindings);
    const bool has_memory = add_file(bindings, file == NULL ? &(CirBindingsFile){0} : file);
    if (!has_memory) {
        clear(bindings);
    }

    apply_changes(bindings);
    return has_memory;
}

// The player's changes

static bool has_travel(const CirBinding *binding)
{
    for (uint32_t i = 0; i < binding->count; i++) {
        if (binding->controls[i] >= CIR_CONTROL_WHEEL && binding->controls[i] < CIR_CONTROL_PAD) {
            return true;
        }
    }
    return false;
}

uint32_t cir_bindings_relative_axes(const CirBindings *bindings)
{
    uint32_t relative = 0;
    for (uint32_t i = 0; i < bindings->axis_count; i++) {
        const CirAxis *axis = &bindings->axes[i];
        for (uint32_t way = 0; way < 2 * axis->dimensions; way++) {
            if (has_travel(&bindings->from_file[axis->first_binding + way])) {
                relative |= 1u << (axis->first_value + way / 2);
            }
        }
    }
    return relative;
}

bool cir_bindings_change(CirBindings *bindings, const CirBinding *binding)
{
    cir_bindings_undo(bindings, binding->name);
    CirBinding *change = CIR_ARRAY_PUSH(bindings->heap, bindings->changes);
    if (change == NULL) {
        return false;
    }

    *change = *binding;
    apply_changes(bindings);
    return true;
}

void cir_bindings_undo(CirBindings *bindings, CirName name)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; name != 0 && i < bindings->changes.count; i++) {
        if (bindings->changes.items[i].name != name) {
            bindings->changes.items[kept++] = bindings->changes.items[i];
        }
    }

    bindings->changes.count = kept;
    apply_changes(bindings);
}

// Looking up

static void fail_unknown(CirContext *context, const char *kind, CirSuggestion *suggestion,
                         const CirBindings *bindings)
{
    const bool has_own =
        bindings->first_stock_action > 0 || bindings->first_stock_way > bindings->action_count;
    const char *hint = has_own ? cir_suggestion_hint(suggestion)
                               : "; add it to a .input file, and name that as \"input\" in "
                                 "project.sjson";
    cir_call_fail(context, CIR_ERROR_UNKNOWN, "there is no %s \"%s\"%s", kind, suggestion->typed,
                  hint);
}

static const CirBinding *find_among(CirContext *context, const CirBindings *bindings,
                                    const char *name, uint32_t count, const char *kind)
{
    const CirMapValue *index = find(&bindings->binding_by_name, name);
    if (index != NULL && index->number < count) {
        return &bindings->in_force[index->number];
    }

    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(bindings->in_force[i].name));
    }
    fail_unknown(context, kind, &suggestion, bindings);
    return NULL;
}

bool cir_bindings_find_action(CirContext *context, const CirBindings *bindings, const char *name,
                              uint32_t *action)
{
    const CirBinding *found = find_among(context, bindings, name, bindings->action_count, "action");
    if (found != NULL) {
        *action = (uint32_t)(found - bindings->in_force);
    }
    return found != NULL;
}

const CirBinding *cir_bindings_find(CirContext *context, const CirBindings *bindings,
                                    const char *name)
{
    return find_among(context, bindings, name, bindings->count, "binding");
}

const CirAxis *cir_bindings_find_axis(CirContext *context, const CirBindings *bindings,
                                      const char *name)
{
    const CirMapValue *axis = find(&bindings->axis_by_name, name);
    if (axis != NULL) {
        return axis->pointer;
    }

    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < bindings->axis_count; i++) {
        cir_suggestion_offer(&suggestion, cir_name_text(bindings->axes[i].name));
    }
    fail_unknown(context, "axis", &suggestion, bindings);
    return NULL;
}

CirVec2 cir_axis_value(const CirAxis *axis, const CirInput *record)
{
    const float *values = &record->axes[axis->first_value];
    return (CirVec2){{values[0], axis->dimensions == 2 ? values[1] : 0}};
}
