#include "script/cplus/game/foreign.h"

#include "base/name.h"
#include "base/path.h"
#include "cirrate/worlds.h"
#include "script/cplus/binding/copy.h"
#include "script/cplus/binding/sjson_argument.h"
#include "script/cplus/binding/values.h"

#include <string.h>

static CirPath describe(const CirAny *value)
{
    if (value->type == NULL) {
        return cir_path_format("nothing");
    }

    switch (value->type->kind) {
    case CIR_KIND_BOOL:
        return cir_path_format("%s", value->as.boolean ? "true" : "false");
    case CIR_KIND_INT:
        return cir_path_format("%d", value->as.integer);
    case CIR_KIND_UINT:
        return cir_path_format("%u", value->as.natural);
    case CIR_KIND_FLOAT:
        return cir_path_format("%g", (double)value->as.number);
    case CIR_KIND_TEXT:
        return cir_path_format("the text \"%.60s\"", value->as.text);
    default:
        return cir_path_format("a value of type %s", value->type->name);
    }
}

static CirEntity find_near(CirContext *context, const char *name, CirEntity near)
{
    const CirWorldId current = cir_world_current(context);
    const CirWorldId world = cir_entity_is_null(near) ? current : cir_entity_world(context, near);
    if (cir_entity_equals(world, current)) {
        return cir_entity_find(context, name);
    }

    cir_world_use(context, world);
    const CirEntity found = cir_entity_find(context, name);
    cir_world_use(context, current);
    return found;
}

static bool is_of_kind(const CirAny *value, CirKind kind)
{
    return value->type != NULL && value->type->kind == kind;
}

// A file has only names for entities, and a tool only numbers.
static bool resolve_entity(CirContext *context, const char *what, CirAny *value, CirEntity near,
                           CirError *error)
{
    CirEntity entity = CIR_NO_ENTITY;
    if (is_of_kind(value, CIR_KIND_TEXT) && value->as.text[0] != '\0') {
        entity = find_near(context, value->as.text, near);
        if (cir_entity_is_null(entity)) {
            return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                            "%s must be an entity, but none is named \"%s\"", what, value->as.text);
        }
    }

    if (value->type == NULL || is_of_kind(value, CIR_KIND_TEXT) ||
        (is_of_kind(value, CIR_KIND_INT) && cir_handle_from_number(value->as.integer, &entity))) {
        *value = (CirAny){&cir_type_entity, {.entity = entity}};
    }
    return true;
}

// The binding would pad or cut it, but one that was typed in is more likely a mistake.
static bool is_vector_of_other_size(const CirAny *value, CirCplusType type)
{
    return type.kind == CIR_CPLUS_VECTOR && is_of_kind(value, CIR_KIND_FLOATS) &&
           value->type->size != sizeof(CirVec3);
}

static bool check_length(const char *what, CirAny value, CirError *error)
{
    if (is_of_kind(&value, CIR_KIND_TEXT) && strlen(value.as.text) > CIR_CPLUS_MAX_STRING_BYTES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "%s is given %zu bytes of text, but a string holds at most %d", what,
                        strlen(value.as.text), CIR_CPLUS_MAX_STRING_BYTES);
    }
    return true;
}

static bool refuse(const char *what, CirAny value, CirCplusType type, CirError *error)
{
    return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "%s must be of type %s, not %s", what,
                    cir_cplus_type_text(type).text, describe(&value).text);
}

bool cir_cplus_would_take_in(const char *what, CirAny value, CirCplusType type, CirError *error)
{
    if (type.kind == CIR_CPLUS_HANDLE) {
        return is_of_kind(&value, CIR_KIND_TEXT) || is_of_kind(&value, CIR_KIND_INT) ||
               refuse(what, value, type, error);
    }

    CirError cause;
    CirCplusSlot taken[CIR_CPLUS_STRING_SLOTS];
    const bool fits = !is_vector_of_other_size(&value, type) &&
                      cir_cplus_plain_from_any(&value, type, taken, &cause);
    return check_length(what, value, error) && (fits || refuse(what, value, type, error));
}

bool cir_cplus_take_in(CirCplusGame *game, const char *what, CirAny value, CirEntity near,
                       CirCplusType type, CirCplusSlot *slots, CirError *error)
{
    CirCplusRuntime *runtime = cir_cplus_need_runtime(game, error);
    const bool wants_entity =
        type.kind == CIR_CPLUS_HANDLE && type.class_name == cir_name_hash(cir_type_entity.name);
    if (runtime == NULL ||
        (wants_entity && !resolve_entity(game->context, what, &value, near, error))) {
        return false;
    }
    if (!check_length(what, value, error)) {
        return false;
    }

    CirError cause;
    CirCplusSlot taken[CIR_CPLUS_STRING_SLOTS] = {0};
    const bool may_fit = type.rows == 0 && !type.is_reference &&
                         !is_vector_of_other_size(&value, type) &&
                         (value.type != NULL || type.kind == CIR_CPLUS_HANDLE);
    if (!may_fit ||
        !cir_cplus_from_any(cir_cplus_runtime_binding(runtime), &value, type, taken, &cause)) {
        return refuse(what, value, type, error);
    }

    memcpy(slots, taken, cir_cplus_type_slots(type) * sizeof *slots);
    return true;
}

// Lua and the socket have no lists here but vectors, so they write a longer one as text.
static const CirNode *to_list(CirAny value, CirArena *arena, CirError *error)
{
    if (!is_of_kind(&value, CIR_KIND_TEXT)) {
        return cir_cplus_make_tree(&(CirCplusCopier){.arena = arena, .error = error}, &value);
    }

    const CirCplusParameter parameter = {.name = "value", .schema = &cir_type_tree};
    CirScalar list;
    return cir_cplus_read_sjson(&parameter, value.as.text, arena, &list, error) ? list.tree : NULL;
}

bool cir_cplus_take_in_array(CirCplusGame *game, const CirCplusGlobal *global, CirAny value,
                             CirCplusSlot *slots, CirError *error)
{
    // The value may be an earlier answer, so those stay.
    CirArena *arena = &game->taken;
    cir_arena_reset(arena);

    const size_t count = cir_cplus_type_slots(global->type);
    CirCplusSlot *taken = CIR_ARENA_NEW(arena, CirCplusSlot, count);
    if (taken == NULL) {
        return cir_fail_memory(error);
    }

    CirError cause;
    CirCplusBinding *binding = cir_cplus_runtime_binding(game->runtime);
    const CirNode *list = to_list(value, arena, &cause);
    if (list == NULL || !cir_cplus_from_node(binding, list, global->type, taken, &cause)) {
        return cir_fail(error, cause.code, CIR_NOWHERE, "the property \"%s\" is of type %s: %s",
                        cir_name_text(global->name), cir_cplus_type_text(global->type).text,
                        cause.message);
    }

    memcpy(slots, taken, count * sizeof *slots);
    return true;
}

bool cir_cplus_give_out_array(CirCplusGame *game, CirCplusType type, const CirCplusSlot *slots,
                              CirAny *value, CirError *error)
{
    CirCplusBinding *binding = cir_cplus_runtime_binding(game->runtime);
    cir_arena_reset(&game->answers);
    const CirNode *list = cir_cplus_to_node(binding, type, slots, &game->answers, error);
    *value = (CirAny){&cir_type_tree, {.tree = list}};
    return list != NULL;
}
