// Changes the bindings while the game runs, and keeps the changes in the player's profile.
#include <string.h>

#include "app/engine.h"
#include "app/input/hub.h"
#include "base/json_writer.h"
#include "base/name.h"
#include "cirrate/action.h"
#include "cirrate/api_table.h"
#include "cirrate/profile.h"

#define PROFILE_KEY "input.bindings"

// Further than a press, so that the other axis of a stick that is pushed aslant is not chosen.
#define CHOICE_POINT 0.75f

enum {
    LISTENER_LEVEL = (CIR_FOCUS_MENU + CIR_FOCUS_CONSOLE) / 2
};

static const CirBinding *find_binding(CirContext *context, CirInputHub *hub, const char *name)
{
    return hub == NULL ? NULL : cir_bindings_find(context, cir_hub_bindings(context, hub), name);
}

static void write_name(CirBuffer *text, CirName name)
{
    cir_json_write_string(text, cir_name_text(name), strlen(cir_name_text(name)));
}

static void write_controls(CirBuffer *text, const CirBinding *binding)
{
    cir_buffer_write_text(text, "[");
    for (uint32_t i = 0; i < binding->count; i++) {
        cir_buffer_format(text, "\"%s\" ", cir_control_name(binding->controls[i]));
    }
    cir_buffer_write_text(text, "]");
}

static bool read_controls(const CirNode *list, CirBinding *binding, CirError *error)
{
    // An empty Lua table may arrive as either kind.
    const bool is_list = list != NULL && (list->kind == CIR_NODE_ARRAY ||
                                          (list->kind == CIR_NODE_OBJECT && !list->child_count));
    if (!is_list || list->child_count > CIR_MAX_BOUND_CONTROLS) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "the controls must be a list of at most %d names", CIR_MAX_BOUND_CONTROLS);
    }

    for (const CirNode *item = list->first_child; item != NULL; item = item->next) {
        if (item->kind != CIR_NODE_STRING) {
            return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                            "a control must be a name such as \"space\", not %s",
                            cir_node_describe(item));
        }
        if (!cir_control_find(item->text, &binding->controls[binding->count++], error)) {
            return false;
        }
    }
    return true;
}

// The profile

static bool restore_one(CirInputHub *hub, const CirNode *item, CirError *error)
{
    CirBinding binding = {0};
    return cir_name_intern_made(item->key->text, &binding.name, error) &&
           read_controls(item, &binding, error) &&
           (binding.name == 0 || cir_bindings_change(&hub->bindings, &binding) ||
            cir_fail_memory(error));
}

void cir_rebinding_restore(CirContext *context, CirInputHub *hub)
{
    // A run with no window must come out the same for every user.
    if (hub->keeps_changes || context->engine->display.window == NULL) {
        return;
    }

    hub->keeps_changes = true;
    const CirNode *kept = cir_profile_get(context, PROFILE_KEY);
    if (kept == NULL || kept->kind != CIR_NODE_OBJECT) {
        return;
    }

    for (const CirNode *item = kept->first_child; item != NULL; item = item->next) {
        CirError error;
        if (!restore_one(hub, item, &error)) {
            cir_warn(context->diagnostics, error.code, CIR_NOWHERE,
                     "the profile's binding for \"%s\" is left out: %s", item->key->text,
                     error.message);
        }
    }
}

static void keep_changes(CirContext *context, CirInputHub *hub)
{
    if (!hub->keeps_changes) {
        return;
    }

    CirBuffer *text = cir_hub_begin_tree(hub);
    cir_buffer_write_text(text, "{");
    for (uint32_t i = 0; i < hub->bindings.changes.count; i++) {
        write_name(text, hub->bindings.changes.items[i].name);
        cir_buffer_write_text(text, " = ");
        write_controls(text, &hub->bindings.changes.items[i]);
    }
    cir_buffer_write_text(text, "}");

    const CirNode *changes = cir_hub_end_tree(context, hub);
    if (changes != NULL) {
        cir_profile_set(context, PROFILE_KEY, changes);
    }
}

static void change(CirContext *context, CirInputHub *hub, const CirBinding *binding)
{
    if (cir_bindings_change(&hub->bindings, binding)) {
        keep_changes(context, hub);
    } else {
        cir_call_fail_memory(context);
    }
}

// Listening

// 0 if the event is no press.
static CirControl control_of(const CirEvent *event)
{
    switch (event->kind) {
    case CIR_EVENT_KEY:
        return event->is_down && !event->is_repeat && event->key < CIR_KEY_COUNT ? event->key : 0;
    case CIR_EVENT_BUTTON:
        return event->is_down ? CIR_CONTROL_MOUSE + event->button : 0;
    case CIR_EVENT_PAD:
        return event->value >= CHOICE_POINT ? CIR_CONTROL_PAD + event->pad : 0;
    case CIR_EVENT_WHEEL:
        if (event->delta.y != 0) {
            return CIR_CONTROL_WHEEL + (event->delta.y > 0 ? CIR_WAY_UP : CIR_WAY_DOWN);
        }
        return CIR_CONTROL_WHEEL + (event->delta.x > 0 ? CIR_WAY_RIGHT : CIR_WAY_LEFT);
    default:
        return 0;
    }
}

// A controller's B is too useful in a game to be kept for this.
static bool cancels(CirControl control)
{
    return control == CIR_KEY_ESCAPE || control == CIR_CONTROL_PAD + CIR_PAD_START;
}

// A new key leaves the controller's buttons as they were, and the other way round.
static CirBinding with_control(const CirBinding *old, CirControl control)
{
    CirBinding binding = {.name = old->name, .count = 1, .controls = {control}};
    for (uint32_t i = 0; i < old->count && binding.count < CIR_MAX_BOUND_CONTROLS; i++) {
        if ((old->controls[i] >= CIR_CONTROL_PAD) != (control >= CIR_CONTROL_PAD)) {
            binding.controls[binding.count++] = old->controls[i];
        }
    }
    return binding;
}

static bool take(CirContext *context, void *data, const CirEvent *event)
{
    CirInputHub *hub = data;
    const CirControl control = control_of(event);
    if (hub->listening_for == 0 || control == 0) {
        // The menu below must hear that the button which began this has come up again.
        const bool passes = event->kind == CIR_EVENT_MOTION || cir_event_is_release(event);
        return hub->listening_for != 0 && !passes;
    }

    // The file may have lost the binding meanwhile.
    const CirBindings *bindings = cir_hub_bindings(context, hub);
    const CirMapValue *index = cir_map_find(&bindings->binding_by_name, hub->listening_for);
    if (index != NULL && !cancels(control) && control < CIR_CONTROL_COUNT) {
        const CirBinding binding = with_control(&bindings->in_force[index->number], control);
        change(context, hub, &binding);
    }

    hub->listening_for = 0;
    cir_focus_set(context, &hub->listener, false);
    return true;
}

void cir_rebinding_init(CirContext *context, CirInputHub *hub)
{
    hub->listener = (CirFocusLayer){.level = LISTENER_LEVEL, .data = hub, .take = take};
    cir_focus_add(context, &hub->listener);
}

// The API

static bool is_changed(const CirBinding *binding, const CirBinding *original)
{
    return binding->count != original->count ||
           memcmp(binding->controls, original->controls, binding->count * sizeof(CirControl)) != 0;
}

static const CirNode *bindings_list(CirContext *context)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL) {
        return NULL;
    }

    const CirBindings *bindings = cir_hub_bindings(context, hub);
    CirBuffer *text = cir_hub_begin_tree(hub);
    cir_buffer_write_text(text, "[");
    for (uint32_t i = 0; i < bindings->count; i++) {
        if (cir_bindings_is_stock(bindings, i) && !hub->uses_stock) {
            continue;
        }

        const CirBinding *binding = &bindings->in_force[i];
        cir_buffer_write_text(text, "{name = ");
        write_name(text, binding->name);
        cir_buffer_write_text(text, " controls = ");
        write_controls(text, binding);
        cir_buffer_format(text, " changed = %s} ",
                          is_changed(binding, &bindings->from_file[i]) ? "true" : "false");
    }
    cir_buffer_write_text(text, "]");
    return cir_hub_end_tree(context, hub);
}

static void bindings_set(CirContext *context, const char *name, const CirNode *controls)
{
    CirInputHub *hub = cir_hub(context);
    const CirBinding *old = find_binding(context, hub, name);
    if (old == NULL) {
        return;
    }

    CirBinding binding = {.name = old->name};
    CirError error;
    if (read_controls(controls, &binding, &error)) {
        change(context, hub, &binding);
    } else {
        cir_call_fail(context, error.code, "%s", error.message);
    }
}

static void bindings_listen(CirContext *context, const char *name)
{
    CirInputHub *hub = cir_hub(context);
    const CirBinding *binding = find_binding(context, hub, name);
    if (binding != NULL) {
        hub->listening_for = binding->name;
        cir_focus_set(context, &hub->listener, true);
    }
}

static const char *bindings_listening(CirContext *context)
{
    const CirInputHub *hub = cir_hub(context);
    return hub == NULL || hub->listening_for == 0 ? "" : cir_name_text(hub->listening_for);
}

static void bindings_reset(CirContext *context, const char *name)
{
    CirInputHub *hub = cir_hub(context);
    const CirBinding *binding = name[0] == '\0' ? NULL : find_binding(context, hub, name);
    if (hub != NULL && (binding != NULL || name[0] == '\0')) {
        cir_bindings_undo(&hub->bindings, binding == NULL ? 0 : binding->name);
        keep_changes(context, hub);
    }
}

CIR_API_DEFINE(cir_bindings_api, CIR_BINDINGS_API);
