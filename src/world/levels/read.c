// The shape of the tree: units, children and sockets. read_values.c has what is in each entity.
#include "world/levels/read.h"

#include "base/name.h"
#include "base/schema_type.h"
#include "base/suggest.h"
#include "cirrate/sockets.h"
#include "world/levels/links.h"
#include "world/levels/read_values.h"

#include <ctype.h>
#include <string.h>

// The parser limits nesting, and so the depth of the recursions here.
static bool read_keys(CirLevelReader *level, CirDraft *draft, const CirNode *node);

static CirDraft *start_draft(CirLevelReader *level, const CirNode *unit_path)
{
    CirReader *reader = &level->reader;
    if (unit_path != NULL && (unit_path->kind != CIR_NODE_STRING || unit_path->length == 0)) {
        (void)cir_reader_fail(reader, CIR_ERROR_TYPE, unit_path,
                              "\"unit\" must be the path of a .unit file, in quotes");
        return NULL;
    }

    CirName name = 0;
    const CirLevelData *unit = unit_path == NULL ? NULL : level->find_unit(level, unit_path, &name);
    if (unit_path != NULL && unit == NULL) {
        return NULL;
    }

    // Units that each hold several of the next grow beyond any memory within a few files.
    if (unit != NULL && unit->entities.count > CIR_MAX_LEVEL_ENTITIES - level->copied_count) {
        (void)cir_reader_fail(reader, CIR_ERROR_LIMIT, unit_path,
                              "with \"%s\", the units here make more than %d entities; use fewer",
                              unit_path->text, CIR_MAX_LEVEL_ENTITIES);
        return NULL;
    }
    level->copied_count += unit == NULL ? 0 : unit->entities.count;

    CirDraft *draft = unit == NULL ? cir_draft_create(reader->arena)
                                   : cir_draft_copy_unit(reader->arena, name, unit);
    if (draft == NULL) {
        (void)cir_report_memory(reader->diagnostics);
    }
    return draft;
}

static bool check_is_entity(CirReader *reader, const CirNode *node)
{
    return cir_node_is(node, CIR_NODE_OBJECT) ||
           cir_reader_fail(reader, CIR_ERROR_TYPE, node,
                           "expected an entity in braces, but found %s", cir_node_describe(node));
}

static bool check_id(CirLevelReader *level, const CirNode *list, const CirNode *id)
{
    if (level->id_lines == NULL || id == NULL || id->kind != CIR_NODE_STRING || id->length == 0) {
        return true;
    }

    const uint64_t key = cir_hash_more((uintptr_t)list, id->text, id->length) | 1;
    const CirMapValue *line = cir_map_find(level->id_lines, key);
    if (line != NULL) {
        return cir_reader_fail(&level->reader, CIR_ERROR_VALUE, id,
                               "the id \"%s\" is already used on line %u; give each entity of a "
                               "list its own",
                               id->text, (uint32_t)line->number);
    }
    return cir_map_put(level->id_lines, key, (CirMapValue){.number = id->place.line}) ||
           cir_report_memory(level->reader.diagnostics);
}

// Takes the first child from the parent's unit that has this id or, if `by_name`, this name.
static CirDraft *take_inherited(const CirDraft *parent, const char *key, bool by_name)
{
    const CirName id = cir_name_hash(key);
    if (id == 0 || !parent->entity.is_of_unit) {
        return NULL;
    }

    for (CirDraft *child = parent->first_child; child != NULL; child = child->next) {
        const bool has_name = strcmp(cir_text(&child->entity.name), key) == 0;
        const bool has_id = child->entity.id == 0 ? has_name : child->entity.id == id;
        if (child->is_inherited && (by_name ? has_name : has_id)) {
            child->is_inherited = false;
            return child;
        }
    }
    return NULL;
}

// The `id` that an entity is written with, or else its `name`, or "".
static const char *key_of(const CirNode *node)
{
    const CirNode *id = cir_node_find(node, "id");
    const CirNode *key = id != NULL ? id : cir_node_find(node, "name");
    return key != NULL && key->kind == CIR_NODE_STRING ? key->text : "";
}

static CirSuggestion nearest_inherited(const CirDraft *parent, const CirNode *node)
{
    CirSuggestion suggestion = {.typed = key_of(node)};
    for (const CirDraft *child = parent->first_child; child != NULL; child = child->next) {
        const char *name = cir_text(&child->entity.name);
        if (child->is_inherited && name[0] != '\0') {
            cir_suggestion_offer(&suggestion, name);
        }
    }
    return suggestion;
}

static bool fail_removal(CirReader *reader, const CirDraft *parent, const CirNode *node)
{
    CirSuggestion suggestion = nearest_inherited(parent, node);
    return cir_reader_fail(reader, CIR_ERROR_UNKNOWN, node,
                           "there is no child \"%s\" of a unit to remove here%s", key_of(node),
                           cir_suggestion_hint(&suggestion));
}

// For names that are at most one edit apart. "wheel2", "wheel_fl" and "wheel_fr" are of a family.
static bool are_of_a_family(const char *typed, const char *name)
{
    uint32_t change_count = 0;
    for (size_t i = 0; typed[i] != '\0' && name[i] != '\0'; i++) {
        change_count += tolower((unsigned char)typed[i]) != tolower((unsigned char)name[i]);
    }
    return strpbrk(typed, "0123456789") != NULL ||
           (change_count == 1 && strlen(typed) == strlen(name));
}

// A child that matches none of the unit's is added, which would hide a slip in an override's name.
static bool check_addition(CirReader *reader, const CirDraft *parent, const CirNode *node)
{
    if (!parent->entity.is_of_unit || key_of(node)[0] == '\0') {
        return true;
    }

    CirSuggestion suggestion = nearest_inherited(parent, node);
    const CirNode *script = cir_node_find(node, "script");
    if (script != NULL && script->kind == CIR_NODE_OBJECT &&
        cir_node_find(script, "class") == NULL) {
        return cir_reader_fail(reader, CIR_ERROR_UNKNOWN, node,
                               "there is no child \"%s\" to override here, and a new one's script "
                               "needs a \"class\"%s",
                               key_of(node), cir_suggestion_hint(&suggestion));
    }

    if (suggestion.nearest != NULL && suggestion.distance <= 1 &&
        cir_node_find(node, "id") == NULL && !are_of_a_family(key_of(node), suggestion.nearest)) {
        cir_warn(reader->diagnostics, CIR_ERROR_UNKNOWN, ((CirPosition){reader->path, node->place}),
                 "there is no child \"%s\" to override here, so one is added; did you mean \"%s\"? "
                 "If not, give it an \"id\"",
                 key_of(node), suggestion.nearest);
    }
    return true;
}

static bool read_child(CirLevelReader *level, CirDraft *parent, const CirNode *node, uint32_t index)
{
    CirReader *reader = &level->reader;
    CirDraft *child = take_inherited(parent, key_of(node), cir_node_find(node, "id") == NULL);

    bool is_removed = false;
    const CirNode *remove = cir_node_find(node, "remove");
    if (remove != NULL && !cir_schema_read(reader, &cir_type_bool, remove, &is_removed)) {
        return false;
    }
    if (is_removed && child == NULL) {
        return fail_removal(reader, parent, node);
    }

    // Another unit takes the place of the child that was inherited.
    const CirNode *unit = cir_node_find(node, "unit");
    if (child != NULL) {
        child->is_removed = is_removed || unit != NULL;
    }
    if (is_removed) {
        return true;
    }

    if (child == NULL && unit == NULL && !check_addition(reader, parent, node)) {
        return false;
    }
    if (child == NULL || unit != NULL) {
        child = start_draft(level, unit);
        if (child == NULL) {
            return false;
        }
        cir_draft_add_child(parent, child);
    }
    child->entity.listed_at = index + 1;
    return read_keys(level, child, node);
}

static bool read_children(CirLevelReader *level, CirDraft *parent, const CirNode *list)
{
    if (!cir_node_is(list, CIR_NODE_ARRAY)) {
        return cir_reader_fail(&level->reader, CIR_ERROR_TYPE, list,
                               "expected a list of entities in square brackets, but found %s",
                               cir_node_describe(list));
    }

    bool valid = true;
    uint32_t index = 0;
    for (const CirNode *node = list->first_child; node != NULL; node = node->next, index++) {
        valid &= check_is_entity(&level->reader, node) && read_child(level, parent, node, index);
        valid &= check_id(level, list, cir_node_find(node, "id"));
    }
    return valid;
}

// A socket is a nameless child with a `socket` component, so it is saved and edited as they are.
static CirDraft *start_socket(CirLevelReader *level, CirDraft *parent, const CirNode *name)
{
    CirReader *reader = &level->reader;
    const char *id = cir_arena_format(reader->arena, "socket %s", name->text);
    if (id == NULL) {
        (void)cir_report_memory(reader->diagnostics);
        return NULL;
    }

    CirDraft *socket = take_inherited(parent, id, false);
    if (socket != NULL) {
        return socket;
    }

    const CirNode id_node = {CIR_NODE_STRING, name->place, .text = id,
                             .length = (uint32_t)strlen(id)};
    socket = start_draft(level, NULL);
    if (socket == NULL || !cir_schema_read(reader, &cir_type_name, &id_node, &socket->entity.id) ||
        !cir_draft_read_component(reader, socket, &cir_socket_component, name)) {
        return NULL;
    }

    cir_draft_add_child(parent, socket);
    return socket;
}

static bool read_socket(CirLevelReader *level, CirDraft *parent, const CirNode *node)
{
    CirDraft *socket = start_socket(level, parent, node->key);
    if (socket == NULL) {
        return false;
    }

    socket->entity.listed_at = CIR_LISTED_AS_SOCKET;
    if (cir_node_is(node, CIR_NODE_OBJECT) && cir_node_find(node, "unit") != NULL) {
        return cir_reader_fail(&level->reader, CIR_ERROR_VALUE, node,
                               "a socket cannot be a unit; put the unit in its \"children\"");
    }
    if (cir_node_is(node, CIR_NODE_OBJECT)) {
        return read_keys(level, socket, node);
    }

    const CirField *position = cir_type_find_field(&cir_level_entity_type, "position");
    return cir_draft_read_field(&level->reader, socket, position, node);
}

static bool read_sockets(CirLevelReader *level, CirDraft *parent, const CirNode *sockets)
{
    if (!cir_node_is(sockets, CIR_NODE_OBJECT)) {
        return cir_reader_fail(&level->reader, CIR_ERROR_TYPE, sockets,
                               "\"sockets\" must be an object in { }, not %s",
                               cir_node_describe(sockets));
    }

    bool valid = true;
    for (const CirNode *node = sockets->first_child; node != NULL; node = node->next) {
        valid &= read_socket(level, parent, node);
    }
    return valid;
}

static bool fail_unknown_key(CirReader *reader, const CirNode *key)
{
    CirSuggestion suggestion = {
        .typed = key->text,
        .whole_list = "the manual's levels.md, and `cirrate reference components`",
    };
    for (uint32_t i = 0; i < cir_level_entity_type.field_count; i++) {
        if (!cir_level_entity_type.fields[i].derived) {
            cir_suggestion_offer(&suggestion, cir_level_entity_type.fields[i].name);
        }
    }
    cir_suggestion_offer(&suggestion, "unit");
    cir_suggestion_offer(&suggestion, "children");
    cir_suggestion_offer(&suggestion, "sockets");

    const CirComponentType *known = NULL;
    for (uint32_t i = 0; (known = cir_registry_component(reader->registry, i)) != NULL; i++) {
        cir_suggestion_offer(&suggestion, known->type->name);
    }
    return cir_reader_fail(reader, CIR_ERROR_UNKNOWN, key, "an entity has no key \"%s\"%s",
                           key->text, cir_suggestion_hint(&suggestion));
}

// In one pass, since cir_registry_component starts from the top for each index.
static const CirComponentType *find_component(const CirRegistry *registry, const char *name)
{
    for (const CirModule *const *module = registry->modules; *module != NULL; module++) {
        const CirComponentType *const *each = (*module)->components;
        for (; each != NULL && *each != NULL; each++) {
            if (strcmp((*each)->type->name, name) == 0) {
                return *each;
            }
        }
    }
    return NULL;
}

static bool read_key(CirLevelReader *level, CirDraft *draft, const CirNode *node)
{
    CirReader *reader = &level->reader;
    const char *key = node->key->text;

    const CirField *field = cir_type_find_field(&cir_level_entity_type, key);
    if (field != NULL && !field->derived) {
        return cir_draft_read_field(reader, draft, field, node);
    }
    if (strcmp(key, "children") == 0) {
        return read_children(level, draft, node);
    }
    if (strcmp(key, "sockets") == 0) {
        return read_sockets(level, draft, node);
    }

    // These two have been dealt with by whoever made the draft.
    if (strcmp(key, "unit") == 0 || (strcmp(key, "remove") == 0 && !node->boolean)) {
        return true;
    }

    const CirComponentType *known = find_component(reader->registry, key);
    return known != NULL ? cir_draft_read_component(reader, draft, known, node)
                         : fail_unknown_key(reader, node->key);
}

static bool check_static_children(CirReader *reader, const CirDraft *draft, const CirNode *node)
{
    for (const CirDraft *child = draft->first_child; child != NULL; child = child->next) {
        if (child->entity.is_static && !child->is_removed && !draft->entity.is_static) {
            return cir_reader_fail(reader, CIR_ERROR_VALUE,
                                   child->static_node != NULL ? child->static_node : node,
                                   "\"%s\" is static, but would move with its parent; give the "
                                   "parent static = true",
                                   cir_text(&child->entity.name));
        }
    }
    return true;
}

static bool read_keys(CirLevelReader *level, CirDraft *draft, const CirNode *node)
{
    draft->node = node;
    bool valid = true;
    for (const CirNode *member = node->first_child; member != NULL; member = member->next) {
        valid &= read_key(level, draft, member);
    }
    return valid && check_static_children(&level->reader, draft, node);
}

static bool flatten(CirReader *reader, CirDraft *first, CirFlatDrafts *flat)
{
    return cir_draft_flatten(reader->arena, first, flat) ? cir_links_resolve(reader, flat)
                                                         : cir_report_memory(reader->diagnostics);
}

bool cir_level_read(CirLevelReader *level, const CirNode *root, CirFlatDrafts *flat)
{
    CirDraft holder = {0};
    bool valid = true;
    for (const CirNode *member = root->first_child; member != NULL; member = member->next) {
        if (strcmp(member->key->text, "entities") == 0) {
            valid &= read_children(level, &holder, member);
            continue;
        }

        CirSuggestion suggestion = {.typed = member->key->text};
        cir_suggestion_offer(&suggestion, "entities");
        valid = cir_reader_fail(&level->reader, CIR_ERROR_UNKNOWN, member->key,
                                "unknown key \"%s\" in level%s", member->key->text,
                                cir_suggestion_hint(&suggestion));
    }
    return valid && flatten(&level->reader, holder.first_child, flat);
}

bool cir_level_read_unit(CirLevelReader *level, const CirNode *unit, const CirNode *entity,
                         CirFlatDrafts *flat)
{
    if (entity != NULL && !check_is_entity(&level->reader, entity)) {
        return false;
    }

    const CirNode *own_unit = cir_node_find(entity, "unit");
    if (unit != NULL && own_unit != NULL) {
        return cir_reader_fail(&level->reader, CIR_ERROR_VALUE, own_unit,
                               "the unit is \"%s\" already; leave \"unit\" out of the overrides",
                               unit->text);
    }

    CirDraft *draft = start_draft(level, unit != NULL ? unit : own_unit);
    return draft != NULL && (entity == NULL || read_keys(level, draft, entity)) &&
           flatten(&level->reader, draft, flat);
}
