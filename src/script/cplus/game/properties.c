// A script's properties, as levels, props and the API reach them.
#include "base/name.h"
#include "base/suggest.h"
#include "cirrate/prop.h"
#include "cirrate/resource.h"
#include "script/cplus/binding/values.h"
#include "script/cplus/game/foreign.h"
#include "script/cplus/game/written.h"
#include "script/cplus/threads/version.h"
#include "world/levels/levels.h"
#include "world/property.h"
#include "world/state.h"

#include <string.h>

static const CirCplusGlobal *find_global(const CirCplusProgram *program, CirName name)
{
    for (uint32_t i = 0; program != NULL && i < program->globals.count; i++) {
        if (CIR_ITEMS(program->globals)[i].name == name) {
            return &CIR_ITEMS(program->globals)[i];
        }
    }
    return NULL;
}

// Only these travel through the world, as a CirProperty.
static bool is_single_property(const CirCplusGlobal *global)
{
    return global != NULL && global->is_property && global->type.rows == 0;
}

// NULL, with `error` filled, if the program has none of that name.
static const CirCplusGlobal *require_property(const CirCplusProgram *program, const char *name,
                                              CirError *error)
{
    const CirCplusGlobal *global = find_global(program, cir_name_hash(name));
    if (global != NULL && global->is_property) {
        return global;
    }

    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < program->globals.count; i++) {
        if (CIR_ITEMS(program->globals)[i].is_property) {
            cir_suggestion_offer(&suggestion, cir_name_text(CIR_ITEMS(program->globals)[i].name));
        }
    }

    const bool has_hint = global == NULL && suggestion.offered[0] != '\0';
    cir_error_set(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "%s has no property \"%s\"%s",
                  cir_text(&CIR_ITEMS(program->files)[0]), name,
                  has_hint ? cir_suggestion_hint(&suggestion)
                           : "; declare it there with `property`");
    return NULL;
}

bool cir_cplus_check_written(const CirCplusProgram *program, const CirProperty *property,
                             CirError *error)
{
    if (property->kind == CIR_PROPERTY_NONE) {
        return true;
    }

    const char *name = cir_name_text(property->name);
    const CirCplusGlobal *global = require_property(program, name, error);
    if (global != NULL && !is_single_property(global)) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "the property \"%s\" is an array, which only entity.set can set", name);
    }
    return global != NULL &&
           cir_cplus_would_take_in(cir_path_format("the property \"%s\"", name).text,
                                   cir_property_to_any(property), global->type, error);
}

// No value gives the default.
static bool write_value(CirCplusGame *game, CirEntity entity, const CirCplusGlobal *global,
                        CirAny value, CirCplusSlot *slots, CirError *error)
{
    if (value.type == NULL) {
        cir_cplus_initialise(slots, global->type, &global->initial.span);
        return true;
    }

    const CirPath what = cir_path_format("the property \"%s\"", cir_name_text(global->name));
    return cir_cplus_take_in(game, what.text, value, entity, global->type, slots, error);
}

static CirCplusSlot *slots_of(CirCplusGame *game, CirEntity entity, const CirCplusGlobal *global)
{
    return cir_cplus_instance_globals(cir_cplus_instance_of(game->runtime, entity)) + global->slot;
}

// One that has been given a value no longer follows edits to its default.
static bool write_instance(CirCplusGame *game, CirEntity entity, const CirCplusGlobal *global,
                           CirAny value, CirError *error)
{
    CirCplusSlot *slots = slots_of(game, entity, global);
    const bool is_list = global->type.rows > 0 && value.type != NULL;
    if (!(is_list ? cir_cplus_take_in_array(game, global, value, slots, error)
                  : write_value(game, entity, global, value, slots, error))) {
        return false;
    }

    CirCplusInstance *instance = cir_cplus_instance_of(game->runtime, entity);
    const uint32_t index =
        (uint32_t)(global - CIR_ITEMS(cir_cplus_instance_program(instance)->globals));
    if (value.type == NULL) {
        cir_cplus_instance_reset(instance, index);
    } else {
        cir_cplus_instance_mark_set(instance, index);
    }
    return true;
}

// A prop's instance gets its properties from the prop, which is its parent.
static const CirPropertySite *find_site(CirContext *context, CirEntity entity, CirName name)
{
    const CirName component = cir_name_hash(cir_cplus_component.type->name);
    const CirPropertySite *site = cir_levels_find_property(context->world, entity, component, name);
    const CirEntity parent = cir_entity_parent(context, entity);
    if (site != NULL || cir_entity_is_null(parent)) {
        return site;
    }

    const CirName prop = cir_name_hash(cir_prop_component.type->name);
    return cir_levels_find_property(context->world, parent, prop, name);
}

static CirName script_of(const CirCplusGame *game, CirEntity entity)
{
    const CirCplus *component = cir_component_get(game->context, &cir_cplus_component, entity);
    return component == NULL ? 0 : cir_cplus_script_of(game, component);
}

// Blames the line of the level or the unit that sets the property, or else the script.
static void refuse(CirCplusGame *game, CirEntity entity, CirName name, const CirError *cause)
{
    CirContext *context = game->context;
    const CirPropertySite *site = find_site(context, entity, name);
    const CirName script = script_of(game, entity);
    const CirPath path =
        cir_assets_locate(context->assets, cir_name_text(site != NULL ? site->file : script));

    CirError error;
    const CirPosition position = {path.text, site != NULL ? site->place : (CirPlace){0}};
    cir_error_set(&error, cause->code, position, "%s", cause->message);
    cir_cplus_report(game, &error);
}

void cir_cplus_drop_held(CirCplusGame *game, CirEntity entity, CirName name)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < game->held.count; i++) {
        const CirCplusHeldProperty *held = &game->held.items[i];
        const bool is_named = name == 0 || held->property.name == name;
        if (!is_named || !cir_entity_equals(held->entity, entity)) {
            game->held.items[kept++] = *held;
        }
    }
    game->held.count = kept;
}

void cir_cplus_hold_property(CirCplusGame *game, CirEntity entity, const CirProperty *property)
{
    CirCplusHeldProperty *held = CIR_ARRAY_PUSH(game->context->heap, game->held);
    if (held == NULL) {
        cir_call_fail_memory(game->context);
        return;
    }
    *held = (CirCplusHeldProperty){entity, *property};
}

static void write_property(CirCplusGame *game, CirEntity entity, const CirCplusGlobal *global,
                           const CirProperty *property)
{
    CirError error;
    if (!write_instance(game, entity, global, cir_property_to_any(property), &error)) {
        refuse(game, entity, property->name, &error);
    }
}

void cir_cplus_give_property(CirCplusGame *game, CirEntity entity, const CirProperty *property)
{
    const CirCplusProgram *program = cir_cplus_program_of(game, entity);
    const CirCplusGlobal *global = find_global(program, property->name);
    if (is_single_property(global)) {
        write_property(game, entity, global, property);
        return;
    }

    // The level may just have been saved before the script.
    cir_cplus_drop_held(game, entity, property->name);
    if (property->kind == CIR_PROPERTY_NONE) {
        return;
    }
    cir_cplus_hold_property(game, entity, property);

    CirError error;
    if (program != NULL && !cir_cplus_check_written(program, property, &error)) {
        refuse(game, entity, property->name, &error);
    } else if (script_of(game, entity) == 0 && find_site(game->context, entity, property->name)) {
        cir_error_set(&error, CIR_ERROR_VALUE, CIR_NOWHERE,
                      "\"%s\" is set, but there is no script to have it; name one with the key "
                      "\"script\"",
                      cir_name_text(property->name));
        refuse(game, entity, property->name, &error);
    }
}

bool cir_cplus_give_held(CirCplusGame *game)
{
    const uint32_t count = game->held.count;
    game->held.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const CirCplusHeldProperty held = game->held.items[i];
        const CirCplusGlobal *global =
            find_global(cir_cplus_program_of(game, held.entity), held.property.name);
        if (is_single_property(global) && cir_entity_exists(game->context, held.entity)) {
            write_property(game, held.entity, global, &held.property);
        } else {
            game->held.items[game->held.count++] = held;
        }
    }
    return game->held.count < count;
}

static bool is_default(const CirCplusGlobal *global, const CirCplusSlot *slots)
{
    CirCplusSlot first[CIR_CPLUS_STRING_SLOTS];
    cir_cplus_initialise(first, global->type, &global->initial.span);
    if (global->type.kind == CIR_CPLUS_STRING) {
        return strcmp((const char *)first, (const char *)slots) == 0;
    }
    return memcmp(first, slots, cir_cplus_type_slots(global->type) * sizeof *slots) == 0;
}

void cir_cplus_visit_instance(CirCplusGame *game, CirEntity entity, bool only_changed,
                              const CirPropertyVisitor *visitor)
{
    const CirCplusProgram *program = cir_cplus_program_of(game, entity);
    for (uint32_t i = 0; program != NULL && i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        if (!is_single_property(global) ||
            (only_changed && is_default(global, slots_of(game, entity, global)))) {
            continue;
        }

        CirAny value;
        CirError error;
        CirProperty property;
        if (cir_cplus_to_any(cir_cplus_runtime_binding(game->runtime), global->type,
                             slots_of(game, entity, global), &value, &error) &&
            cir_property_from_any(cir_name_text(global->name), &value, &property, &error)) {
            visitor->visit(visitor->data, &property);
        } else {
            cir_cplus_report(game, &error);
        }
    }
}

// One property of an entity that the API has named. Its script may not have started yet.
typedef struct Access {
    CirCplusGame *game;
    CirStore *store;
    const CirCplusGlobal *global;
    CirCplusSlot *slots; // NULL until the script starts.
    CirProperty waiting; // The latest that the world has still to deliver. No name: none.
} Access;

static void note_waiting(void *data, const CirProperty *property)
{
    Access *access = data;
    if (property->name == access->global->name) {
        access->waiting = *property;
    }
}

static bool find_access(CirContext *context, CirEntity entity, const char *name, Access *access,
                        CirError *error)
{
    CirCplusGame *game = cir_cplus_game_of(context);
    CirStore *store = cir_world_store(context->world, &cir_cplus_component);
    const CirName script = script_of(game, entity);

    const CirCplusProgram *running = cir_cplus_program_of(game, entity);
    const bool has_started =
        running != NULL &&
        cir_cplus_instance_script(cir_cplus_instance_of(game->runtime, entity)) == script;
    const CirCplusProgram *program =
        has_started ? running : cir_resource_read(context, &cir_cplus_resource, script);
    if (program == NULL) {
        return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                        "the entity \"%s\" has no property \"%s\", since it has no script that "
                        "compiles; set or mend cplus.script",
                        cir_entity_name(context, entity), name);
    }

    *access = (Access){game, store, require_property(program, name, error)};
    if (access->global == NULL) {
        return false;
    }

    access->slots = has_started ? slots_of(game, entity, access->global) : NULL;
    if (access->global->type.rows > 0) {
        return has_started ||
               cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "\"%s\" is an array, so it cannot be reached until its script has started",
                        name);
    }

    cir_change_queue_visit_properties(&store->changes, entity,
                                      &(CirPropertyVisitor){note_waiting, access});
    return cir_cplus_need_runtime(game, error) != NULL;
}

static bool read_access(const Access *access, CirEntity entity, CirAny *value, CirError *error)
{
    CirCplusGame *game = access->game;
    CirCplusSlot *slots = access->slots;
    if (access->global->type.rows > 0) {
        return cir_cplus_give_out_array(game, access->global->type, slots, value, error);
    }
    if (slots == NULL || access->waiting.name != 0) {
        // Text is read where it lies, so the copy has to outlast the call.
        slots = game->unstarted_value;
        if (!write_value(game, entity, access->global, cir_property_to_any(&access->waiting), slots,
                         error)) {
            return false;
        }
    }
    return cir_cplus_to_any(cir_cplus_runtime_binding(game->runtime), access->global->type, slots,
                            value, error);
}

CirAny cir_cplus_get_property(CirContext *context, CirEntity entity, const char *name)
{
    Access access;
    CirError error;
    CirAny value;
    if (!find_access(context, entity, name, &access, &error) ||
        !read_access(&access, entity, &value, &error)) {
        cir_call_fail_with(context, &error);
        return (CirAny){0};
    }
    return value;
}

static bool write_access(const Access *access, CirEntity entity, CirAny value, CirError *error)
{
    CirCplusSlot checked[CIR_CPLUS_STRING_SLOTS];
    const bool fits =
        access->slots != NULL
            ? write_instance(access->game, entity, access->global, value, error)
            : write_value(access->game, entity, access->global, value, checked, error);
    if (!fits) {
        return false;
    }
    if (access->slots != NULL && access->waiting.name == 0) {
        return true;
    }

    // It joins the queue, to come after what is there and before `init`.
    CirProperty property;
    return cir_property_from_any(cir_name_text(access->global->name), &value, &property, error) &&
           (cir_store_add_property(access->store, entity, &property) || cir_fail_memory(error));
}

void cir_cplus_set_property(CirContext *context, CirEntity entity, const char *name, CirAny value)
{
    Access access;
    CirError error;
    if (!find_access(context, entity, name, &access, &error) ||
        !write_access(&access, entity, value, &error)) {
        cir_call_fail_with(context, &error);
    }
}
