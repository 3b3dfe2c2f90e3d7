// Puts the input service together, and gives its records to the main loop.
#include "app/input/input.h"

#include "app/engine.h"
#include "app/input/hub.h"
#include "app/menus/menus.h"
#include "app/project.h"
#include "base/name.h"
#include "base/sjson.h"
#include "world/world.h"

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    CirInputHub *hub = data;
    cir_bindings_init(&hub->bindings, context->heap);
    hub->project_name = cir_name_hash(CIR_PROJECT_FILE);
    hub->clipboard.heap = context->heap;
    hub->tree_text.heap = context->heap;
    hub->tree.heap = context->heap;
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        hub->seats[i].text.heap = context->heap;
    }

    cir_devices_init(context, &hub->devices);
    cir_menus_init(context, &hub->menus);
    cir_rebinding_init(context, hub);
    return cir_bindings_load(&hub->bindings, NULL) || cir_fail_memory(error);
}

static void destroy(CirContext *context, void *data)
{
    CirInputHub *hub = data;
    cir_devices_close(&hub->devices);
    CIR_ARRAY_FREE(context->heap, hub->choices);
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        cir_buffer_free(&hub->seats[i].text);
        cir_buffer_free(&hub->menus.seats[i].text);
    }

    cir_arena_free(&hub->tree);
    cir_buffer_free(&hub->tree_text);
    cir_buffer_free(&hub->clipboard);
    cir_bindings_free(&hub->bindings);
}

static void between_ticks(CirContext *context, void *data)
{
    cir_rebinding_restore(context, data);

    // A step draws nothing, so no menu would see what it took.
    if (!context->engine->is_stepping) {
        cir_menus_begin_frame(context, data);
    }
}

static const CirService input_service = {
    .name = "input",
    .size = sizeof(CirInputHub),
    .create = create,
    .destroy = destroy,
    .between_ticks = between_ticks,
};

CirInputHub *cir_hub(CirContext *context)
{
    CirInputHub *hub = cir_service_data(context, &input_service);
    if (hub == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "this world is not being run by an engine");
    }
    return hub;
}

CirInputHub *cir_hub_for_player(CirContext *context, uint32_t player)
{
    return cir_input_check_player(context, player) ? cir_hub(context) : NULL;
}

static void load_bindings(CirContext *context, CirInputHub *hub, const CirBindingsFile *file)
{
    if (!cir_bindings_load(&hub->bindings, file)) {
        CirError error;
        (void)cir_fail_memory(&error);
        cir_diagnostics_add(context->diagnostics, &error);
    }

    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        cir_seat_renumber(&hub->seats[i], &hub->bindings);
        cir_seat_renumber(&hub->menus.seats[i], &hub->bindings);
    }
}

const CirBindings *cir_hub_bindings(CirContext *context, CirInputHub *hub)
{
    const CirProject *project =
        cir_assets_data(context->assets, &cir_project_resource, hub->project_name);
    const CirName name = project == NULL ? 0 : project->input;
    const CirResource *resource = name == 0 ? NULL : cir_assets_find(context->assets, name);
    const uint32_t version = resource == NULL ? 0 : cir_resource_version(resource);

    // While the project names a file that has never loaded, the last good bindings stay.
    const bool is_usable = name == 0 || version != 0;
    if (is_usable && (name != hub->file_name || version != hub->file_version)) {
        hub->file_name = name;
        hub->file_version = version;
        load_bindings(context, hub, cir_resource_data(resource));
    }
    return &hub->bindings;
}

CirVec2 cir_hub_picture(CirContext *context)
{
    const CirWindowSize size = cir_display_size(&context->engine->display);
    return (CirVec2){{(float)size.width, (float)size.height}};
}

CirBuffer *cir_hub_begin_tree(CirInputHub *hub)
{
    cir_buffer_clear(&hub->tree_text);
    return &hub->tree_text;
}

const CirNode *cir_hub_end_tree(CirContext *context, CirInputHub *hub)
{
    if (hub->tree_text.failed) {
        cir_call_fail_memory(context);
        return NULL;
    }

    cir_arena_reset(&hub->tree);
    const CirSource source = {"input", cir_buffer_text(&hub->tree_text), hub->tree_text.size};
    return cir_sjson_parse_value(&hub->tree, source, context->diagnostics);
}

CirInput *cir_input_pending(CirContext *context, uint32_t player)
{
    return &cir_hub(context)->seats[player].record;
}

static bool is_taken(const CirInputHub *hub, uint32_t seat, uint32_t flags)
{
    const bool has_mouse = hub->devices.mice != NULL && (flags & CIR_INPUT_HAS_CURSOR);
    const bool is_injected = hub->injected_seats >> seat & 1;
    return seat == 0 || (flags & CIR_INPUT_HAS_CONTROLLER) || has_mouse || is_injected;
}

static void take_from_seats(CirContext *context, CirInput players[CIR_MAX_PLAYERS])
{
    CirInputHub *hub = cir_hub(context);
    const CirBindings *bindings = cir_hub_bindings(context, hub);
    const float seconds = (float)cir_world_tick_seconds(context->world);
    const CirVec2 picture = cir_hub_picture(context);

    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        players[i] = cir_seat_take(&hub->seats[i], bindings, seconds, picture);
        if (cir_controllers_name(hub->devices.controllers, i) != NULL) {
            players[i].flags |= CIR_INPUT_HAS_CONTROLLER;
        }
        if (is_taken(hub, i, players[i].flags)) {
            players[i].flags |= CIR_INPUT_IS_PRESENT;
        }
    }
    hub->has_injection = false;
}

void cir_input_take(CirContext *context, CirInput players[CIR_MAX_PLAYERS])
{
    take_from_seats(context, players);
    cir_hub_take_choices(cir_hub(context), players);
}

void cir_input_discard(CirContext *context)
{
    CirInput dropped[CIR_MAX_PLAYERS];
    if (!cir_hub(context)->has_injection) {
        take_from_seats(context, dropped);
    }
}

uint32_t cir_input_relative_axes(CirContext *context)
{
    return cir_bindings_relative_axes(cir_hub_bindings(context, cir_hub(context)));
}

void cir_input_restart(CirContext *context)
{
    CirInputHub *hub = cir_hub(context);
    hub->game_wants_text = false;
    hub->pointer = (CirPointer){0};
    hub->listening_for = 0;
    hub->choices.count = 0;
    cir_focus_set(context, &hub->listener, false);
    cir_menus_clear(context);

    // Before the game's `init`, which may rebind.
    cir_rebinding_restore(context, hub);
}

const CirModule cir_input_module = {
    .name = "input",
    .resource_types = CIR_ALL(CirResourceType, &cir_bindings_resource),
    .services = CIR_ALL(CirService, &input_service),
    .variables = CIR_ALL(CirVariableDesc, &cir_controller_use_variable, &cir_several_mice_variable,
                         &cir_monitor_variable),
    .apis = CIR_ALL(CirApi, &cir_action_api, &cir_bindings_api, &cir_controller_api,
                    &cir_menu_input_api, &cir_inject_api, &cir_look_api, &cir_desktop_api),
};
