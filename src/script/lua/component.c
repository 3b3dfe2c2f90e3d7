#include "script/lua/component.h"

#include "base/name.h"
#include "cirrate/changes.h"
#include "cirrate/events.h"
#include "cirrate/prop.h"
#include "cirrate/worlds.h"
#include "script/lua/handle.h"
#include "script/lua/properties.h"
#include "script/lua/resource.h"
#include "script/lua/runtime.h"
#include "script/lua/vector.h"
#include "world/levels/levels.h"
#include "world/world.h"

static const CirField script_fields[] = {
    {CIR_FIELD_NAMED("class", CirScriptComponent, class_file,
                     CIR_RESOURCE_OF(&cir_script_resource)),
     .doc = "A Lua file that returns a class."},
};

static const CirType script_type = {
    CIR_STRUCT("script", CirScriptComponent, script_fields),
    .doc = "Gives the entity an object of a Lua class. Other keys set the class's `properties`.",
};

const CirComponentType cir_script_component = {
    .type = &script_type,
    .keeps_order = true, // Scripts run in it.
    .reports_changes = true,
    .has_properties = true,
    .visit_properties = cir_lua_visit_properties,
};

static void push_property(lua_State *state, const CirProperty *property)
{
    cir_lua_push_property(state, property);
    if (lua_isnil(state, -1)) {
        lua_copy(state, lua_upvalueindex(1), -1);
    }
}

// Gives the entity of the oldest change and, unless that is a removal, its properties by name. The
// upvalue, native.REMOVED, stands for one that an edit has taken out.
static int take_change(lua_State *state)
{
    CirComponentChange change;
    if (!cir_component_take_change(cir_lua_of(state)->context, &cir_script_component, &change)) {
        return 0;
    }

    cir_lua_push_handle(state, &cir_type_entity, change.entity);
    if (change.kind == CIR_COMPONENT_REMOVED) {
        return 1;
    }

    lua_createtable(state, 0, (int)change.property_count);
    for (uint32_t i = 0; i < change.property_count; i++) {
        push_property(state, &change.properties[i]);
        lua_setfield(state, -2, cir_name_text(change.properties[i].name));
    }
    return 2;
}

// Nil for an entity that is gone, or whose component is, or that names no file.
static int class_path(lua_State *state)
{
    CirContext *context = cir_lua_of(state)->context;
    CirEntity entity = {0};
    const bool exists = cir_lua_to_handle(state, 1, &entity) == &cir_type_entity &&
                        cir_entity_exists(context, entity);
    const CirScriptComponent *script =
        exists ? cir_component_get(context, &cir_script_component, entity) : NULL;

    const bool has_file = script != NULL && script->class_file != 0;
    lua_pushstring(state, has_file ? cir_name_text(script->class_file) : NULL);
    return 1;
}

// A prop's instance gets its properties from the prop, which is its parent.
static const CirPropertySite *find_site(CirContext *context, CirEntity entity, CirName name)
{
    const CirPropertySite *site =
        cir_levels_find_property(context->world, entity, cir_name_hash(script_type.name), name);
    const CirEntity parent = cir_entity_parent(context, entity);
    if (site != NULL || cir_entity_is_null(parent)) {
        return site;
    }

    const CirName prop = cir_name_hash(cir_prop_component.type->name);
    return cir_levels_find_property(context->world, parent, prop, name);
}

// refuse_property(entity, name, message) reports an error at the line of the level or the unit that
// sets the property. If there is none, it raises one.
static int refuse_property(lua_State *state)
{
    CirContext *context = cir_lua_of(state)->context;
    CirEntity entity = {0};
    cir_lua_to_handle(state, 1, &entity);
    const CirName name = cir_name_hash(luaL_checkstring(state, 2));
    const CirPropertySite *site = find_site(context, entity, name);
    if (site == NULL) {
        return lua_error(state);
    }

    CirError error;
    const CirPath path = cir_assets_locate(context->assets, cir_name_text(site->file));
    cir_error_set(&error, CIR_ERROR_SCRIPT, (CirPosition){path.text, site->place}, "%s",
                  luaL_checkstring(state, 3));
    cir_lua_game_fail(context, &error);
    return 0;
}

// Writes the scripted entities over the start of a list, and gives how many there are.
static int list_scripted(lua_State *state)
{
    luaL_checktype(state, 1, LUA_TTABLE);
    const CirComponentArray all =
        cir_component_array(cir_lua_of(state)->context, &cir_script_component);
    for (uint32_t i = 0; i < all.count; i++) {
        cir_lua_push_handle(state, &cir_type_entity, all.entities[i]);
        lua_rawseti(state, 1, (lua_Integer)i + 1);
    }

    lua_pushinteger(state, all.count);
    return 1;
}

// The seconds that a tick lasts for an entity or a world, or nil if that is gone. This is
// time.delta_for with the precision of Lua's numbers, which a timer needs to stay on its tick.
static int delta(lua_State *state)
{
    CirContext *context = cir_lua_of(state)->context;
    CirEntity handle = {0};
    const CirType *type = cir_lua_to_handle(state, 1, &handle);

    CirWorldId world = handle;
    if (type == &cir_type_entity && cir_entity_exists(context, handle)) {
        world = cir_entity_world(context, handle);
    } else if (type != &cir_type_world || !cir_world_exists(context, world)) {
        lua_pushnil(state);
        return 1;
    }

    const double scale =
        cir_world_is_paused(context, world) ? 0 : cir_world_time_scale(context, world);
    lua_pushnumber(state, scale * cir_world_tick_seconds(context->world));
    return 1;
}

// Gives the entity, the name and the values of the event that is being delivered.
static int take_event(lua_State *state)
{
    const CirEntityEvent *event = cir_lua_of(state)->event;
    cir_lua_push_handle(state, &cir_type_entity, event->entity);
    lua_pushstring(state, cir_name_text(event->name));
    if (event->label != 0) {
        lua_pushstring(state, cir_name_text(event->label));
        lua_pushnumber(state, event->amount);
        return 4;
    }

    cir_lua_push_handle(state, &cir_type_entity, event->other);
    cir_lua_push_vector(state, &cir_type_vec3, event->point.raw);
    cir_lua_push_vector(state, &cir_type_vec3, event->normal.raw);
    lua_pushnumber(state, event->amount);
    return 6;
}

void cir_lua_add_script_natives(lua_State *state)
{
    static const luaL_Reg functions[] = {
        {"take_change", take_change},
        {"take_event", take_event},
        {"class_path", class_path},
        {"list_scripted", list_scripted},
        {"delta", delta},
        {"refuse_property", refuse_property},
        {NULL, NULL},
    };
    lua_newtable(state);
    lua_pushvalue(state, -1);
    lua_setfield(state, -3, "REMOVED");
    luaL_setfuncs(state, functions, 1);
}
