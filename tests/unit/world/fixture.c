#include "fixture.h"

#include "app/modules.h"
#include "base/sjson.h"
#include "cirrate/level.h"
#include "world/save/portable.h"
#include "world/state_stream.h"

#include <string.h>

typedef struct Brain {
    float power;
    CirEntity pal;
} Brain;

static const CirField brain_fields[] = {
    {CIR_FIELD(Brain, power, &cir_type_float)},
    {CIR_FIELD(Brain, pal, &cir_type_entity)},
};
static const CirType brain_type = {CIR_STRUCT("brain", Brain, brain_fields)};

const CirComponentType brain_component = {&brain_type, .reports_changes = true,
                                          .has_properties = true};

static const CirModule brain_module = {
    .name = "brain",
    .components = CIR_ALL(CirComponentType, &brain_component),
};

static const CirRegistry *registry_with_brain(void)
{
    static const CirModule *modules[64] = {&brain_module};
    static const CirRegistry registry = {modules};
    for (uint32_t i = 0; cir_builtin_registry.modules[i] != NULL; i++) {
        modules[i + 1] = cir_builtin_registry.modules[i];
    }
    return &registry;
}

CirTestGame *create_game(const char *const *files)
{
    CirTestGame *game =
        cir_test_game_create(&(CirTestGameDesc){registry_with_brain(), .has_project = true});
    for (; files[0] != NULL; files += 2) {
        cir_test_project_write(game->project, files[0], files[1]);
    }
    return game;
}

CirEntity spawn(CirTestGame *game, const char *unit, const char *overrides)
{
    // The tree is not on the game's heap, whose allocations some tests count.
    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    const CirSource source = {.path = "overrides", .bytes = overrides, .size = strlen(overrides)};
    const CirNode *tree = cir_sjson_parse(&arena, source, &(CirDiagnostics){0});
    assert_non_null(tree);

    const CirEntity entity = cir_entity_spawn(game->context, unit, tree, CIR_NO_ENTITY);
    cir_arena_free(&arena);
    return entity;
}

void edit(CirTestGame *game, const char *path, const char *text)
{
    cir_test_game_edit(game, path, text);
    if (game->diagnostics->kept_count > 0) {
        fail_msg("%s", game->diagnostics->kept[0].message);
    }
}

float number_of(CirTestGame *game, CirEntity entity, const char *field)
{
    return cir_entity_get(game->context, entity, field).as.number;
}

void carry_state(CirTestGame *from, CirTestGame *to)
{
    CirBuffer bytes = {.heap = &from->heap};
    CirError error;
    assert_true(cir_world_write_portable(from->world, &(CirStateWriter){.buffer = &bytes}, &error));

    CirStateReader reader = {bytes.bytes, bytes.size};
    if (!cir_world_read_portable(to->world, &reader, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(cir_test_game_hash(to), cir_test_game_hash(from));
    cir_buffer_free(&bytes);
}
