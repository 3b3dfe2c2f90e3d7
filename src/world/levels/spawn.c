// Spawns a unit with overrides. All of them are read and checked before any entity is made.
#include "base/name.h"
#include "world/api/resource.h"
#include "world/levels/apply.h"
#include "world/levels/links.h"
#include "world/levels/read.h"
#include "world/state.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Holds a tree from a game to what the parser would have let through.
static bool check_tree(const CirNode *node, const char *key, uint32_t depth, CirError *error)
{
    key = node->key != NULL ? node->key->text : key;
    if (depth > CIR_SJSON_MAX_DEPTH) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE, "the overrides nest more than %d deep",
                        CIR_SJSON_MAX_DEPTH);
    }
    if (node->kind == CIR_NODE_NUMBER && !(fabs(node->number) <= FLT_MAX)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"%s\" must be finite, not %g", key,
                        node->number);
    }

    for (const CirNode *child = node->first_child; child != NULL; child = child->next) {
        if (!check_tree(child, key, depth + 1, error)) {
            return false;
        }
    }
    return true;
}

static void keep_first_error(void *context, const CirError *error)
{
    CirError *first = context;
    if (first->code == CIR_OK) {
        *first = *error;
    }
}

static bool resolve(CirReader *reader, const CirType *type, const CirNode *path, CirName *name)
{
    CirError error;
    return cir_resource_make_name(reader->registry, type->resource_type, path->text, name,
                                  &error) ||
           cir_reader_fail(reader, error.code, path, "%s", error.message);
}

static const CirLevelData *find_unit(CirLevelReader *level, const CirNode *path, CirName *name)
{
    CirWorld *world = level->context;

    // A path that is already some file's name needs no cleaning.
    CirError error;
    *name = cir_name_hash(path->text);
    const bool has_name =
        (*name != 0 && cir_map_find(&world->levels.file_by_name, *name) != NULL) ||
        cir_resource_make_name(level->reader.registry, &cir_unit_resource, path->text, name,
                               &error);

    const uint32_t file = has_name ? cir_levels_open_file(world, *name, true, &error) : 0;
    if (file == 0) {
        (void)cir_reader_fail(&level->reader, error.code, path, "%s", error.message);
        return NULL;
    }
    return cir_resource_data(world->levels.files.items[file - 1].resource);
}

static bool read_drafts(CirWorld *world, const char *unit, const CirNode *overrides,
                        CirFlatDrafts *flat, CirError *error)
{
    if (overrides != NULL && !check_tree(overrides, "overrides", 0, error)) {
        return false;
    }

    CirLevels *levels = &world->levels;
    cir_arena_reset(&levels->spawn_arena);
    cir_map_clear(&levels->id_lines);

    error->code = CIR_OK;
    CirDiagnostics diagnostics = {.receive = keep_first_error, .context = error};
    CirLevelReader level = {
        .reader = {&levels->spawn_arena, &diagnostics, world->context->registry,
                   .resolve = resolve},
        .id_lines = &levels->id_lines,
        .find_unit = find_unit,
        .context = world,
    };

    const CirNode path = {CIR_NODE_STRING, .text = unit, .length = (uint32_t)strlen(unit)};
    return cir_level_read_unit(&level, path.length == 0 ? NULL : &path, overrides, flat);
}

// Ties an entity to the unit that it is a copy from, if there is one. False when memory runs out.
static bool note_origin(CirWorld *world, uint32_t index, CirDraft *draft)
{
    CirLevels *levels = &world->levels;
    if (draft->unit == 0) {
        return true;
    }
    if (draft->top == draft) {
        draft->instance = ++levels->last_instance;
    }

    const uint32_t file = (uint32_t)cir_map_find(&levels->file_by_name, draft->unit)->number;
    const CirOrigin origin = {file, draft->index_in_unit, draft->top->instance};
    return cir_levels_set_origin(world, index, origin) &&
           cir_level_pin_overrides(world, index, &draft->entity);
}

// `made` has the parent, followed by room for each entity.
static bool create_entities(CirWorld *world, const CirFlatDrafts *flat, uint32_t *made,
                            CirError *error)
{
    for (uint32_t i = 0; i < flat->level.entities.count; i++) {
        const CirLevelEntity *written = &CIR_ITEMS(flat->level.entities)[i];
        made[i + 1] = cir_level_create_entity(world, written, made[written->parent], error);
        if (made[i + 1] == 0) {
            return false;
        }
        if (!note_origin(world, made[i + 1], flat->drafts[i])) {
            return cir_fail_memory(error);
        }
    }

    cir_links_fill(world, &flat->level, made + 1);
    return true;
}

static bool check_parent(const CirWorld *world, CirEntity parent, const CirLevelEntity *top,
                         CirError *error)
{
    if (cir_entity_is_null(parent)) {
        return true;
    }

    // Opening the unit may have applied an edit to it.
    if (!cir_entities_contain(&world->entities, parent)) {
        return cir_fail(error, CIR_ERROR_HANDLE, CIR_NOWHERE, "an edit has destroyed the parent");
    }
    if (top->is_static && !cir_partitions_traits(&world->partitions, parent.index).is_static) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" is static, but would move with its parent; make the parent static",
                        cir_text(&top->name));
    }
    return true;
}

uint32_t cir_levels_spawn(CirWorld *world, const char *unit, const CirNode *overrides,
                          CirEntity parent, CirError *error)
{
    CirFlatDrafts flat;
    if (!read_drafts(world, unit, overrides, &flat, error) ||
        !check_parent(world, parent, CIR_ITEMS(flat.level.entities), error)) {
        return 0;
    }

    CirArena *arena = &world->levels.spawn_arena;
    uint32_t *made = CIR_ARENA_NEW(arena, uint32_t, flat.level.entities.count + 1);
    if (made == NULL) {
        (void)cir_fail_memory(error);
        return 0;
    }

    made[0] = cir_entity_is_null(parent) ? 0 : parent.index;
    if (create_entities(world, &flat, made, error)) {
        return made[1];
    }

    if (made[1] != 0) {
        cir_world_remove_entity(world, made[1]);
    }
    return 0;
}
