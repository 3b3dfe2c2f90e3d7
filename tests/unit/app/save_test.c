// Save files and history, for a game in C whose types change between versions.
#include "app/modules.h"
#include "app/state/save.h"

#include "cirrate/component.h"
#include "cirrate/timeline.h"
#include "cirrate/transform.h"
#include "cirrate/variables.h"
#include "platform/files.h"
#include "support/project.h"
#include "world/world.h"

#include <string.h>

typedef struct OldPet {
    int32_t age;
    float weight;
    uint32_t mood;
} OldPet;

static const CirType old_mood = {CIR_ENUM("mood", "calm", "angry")};
static const CirField old_fields[] = {
    {CIR_FIELD(OldPet, age, &cir_type_int)},
    {CIR_FIELD(OldPet, weight, &cir_type_float)},
    {CIR_FIELD(OldPet, mood, &old_mood)},
};
static const CirType old_type = {CIR_STRUCT("pet", OldPet, old_fields)};
static const CirComponentType old_pet = {.type = &old_type};
static const CirSystem old_keeper = {.name = "keeper", CIR_PLAIN_STATE(OldPet, &old_type)};

// It has lost a field, gained one, and reordered the rest and a choice; and age has another kind.
typedef struct NewPet {
    uint32_t mood;
    float speed;
    float age;
} NewPet;

static const CirType new_mood = {CIR_ENUM("mood", "sleepy", "calm", "angry")};
static const CirField new_fields[] = {
    {CIR_FIELD(NewPet, mood, &new_mood)},
    {CIR_FIELD(NewPet, speed, &cir_type_float)},
    {CIR_FIELD(NewPet, age, &cir_type_float)},
};
static const CirType new_type = {CIR_STRUCT("pet", NewPet, new_fields),
                                 .defaults = &(const NewPet){.speed = 4}};
static const CirComponentType new_pet = {.type = &new_type};
static const CirSystem new_keeper = {.name = "keeper", CIR_PLAIN_STATE(NewPet, &new_type)};

static const CirVariableDesc score = {"score", .initial = {&cir_type_int}, .is_state = true};
static const CirVariableDesc lives = {"lives", .initial = {&cir_type_int, {.integer = 3}},
                                      .is_state = true};

static const CirModule old_module = {
    .name = "pets",
    .components = CIR_ALL(CirComponentType, &old_pet),
    .systems = CIR_ALL(CirSystem, &old_keeper),
    .variables = CIR_ALL(CirVariableDesc, &score),
};
static const CirModule new_module = {
    .name = "pets",
    .components = CIR_ALL(CirComponentType, &new_pet),
    .systems = CIR_ALL(CirSystem, &new_keeper),
    .variables = CIR_ALL(CirVariableDesc, &lives, &score),
};

typedef struct Fixture {
    CirTestProject *project;
    CirEngine *engine;
    CirContext *context;
    CirPath path;
} Fixture;

static void ignore_report(void *data, const CirError *error)
{
    (void)data;
    (void)error;
}

static void start(Fixture *fixture, const CirModule *module, CirGame game)
{
    cir_engine_destroy(fixture->engine);
    const CirEngineDesc desc = {
        .project = fixture->project->folder.text,
        .game = game,
        .modules = CIR_ALL(CirModule, module),
        .mode = CIR_ENGINE_NO_RENDER,
        .keeps_history = true,
        .report = ignore_report,
        .heap = &fixture->project->heap,
    };
    fixture->engine = cir_engine_create(&desc, NULL);
    assert_non_null(fixture->engine);
    fixture->context = cir_engine_context(fixture->engine);
}

static int set_up(void **state)
{
    Fixture *fixture = test_calloc(1, sizeof *fixture);
    fixture->project = cir_test_project_create(NULL);
    fixture->path = cir_path_append(fixture->project->folder.text, "a.save");
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    cir_engine_destroy(fixture->engine);
    cir_test_project_destroy(fixture->project);
    test_free(fixture);
    return 0;
}

static uint64_t hash_of(const Fixture *fixture)
{
    uint64_t hash = 0;
    assert_true(cir_engine_hash(fixture->engine, &hash, NULL));
    return hash;
}

// A small world with a tree, namesakes, a free slot and a component.
static CirEntity populate(CirContext *context)
{
    const CirEntity cat = cir_entity_create(context, "cat", CIR_NO_ENTITY);
    const CirEntity gone = cir_entity_create(context, "flea", cat);
    cir_entity_create(context, "flea", cat);
    cir_entity_create(context, "flea", cat);
    cir_entity_destroy(context, gone);
    cir_component_set(context, &old_pet, cat, &(OldPet){.age = 7, .weight = 2, .mood = 1});
    return cat;
}

static void assert_angry_at_seven(const NewPet *pet)
{
    assert_int_equal(pet->mood, 2);
    assert_float_equal(pet->age, 7, 0);
}

static void a_save_outlives_changes_to_its_types(void **state)
{
    Fixture *fixture = *state;
    OldPet old_game = {.age = 7, .mood = 1};
    start(fixture, &old_module, (CirGame){&old_game, sizeof old_game, .state_type = &old_type});
    const CirEntity cat = populate(fixture->context);
    *(OldPet *)cir_system_data(fixture->context, &old_keeper) = old_game;
    cir_variable_set_state(fixture->context, "score", (CirAny){&cir_type_int, {.integer = 12}});
    assert_true(cir_save_write_file(fixture->engine, fixture->path.text, NULL));

    NewPet new_game = {0};
    start(fixture, &new_module, (CirGame){&new_game, sizeof new_game, .state_type = &new_type});
    assert_true(cir_save_read_file(fixture->engine, fixture->path.text, NULL));

    const NewPet *pet = cir_component_get(fixture->context, &new_pet, cat);
    assert_angry_at_seven(pet);
    assert_float_equal(pet->speed, 4, 0);
    assert_angry_at_seven(cir_system_data(fixture->context, &new_keeper));
    assert_angry_at_seven(&new_game);
    assert_int_equal(cir_variable_get(fixture->context, "score").as.integer, 12);
    assert_int_equal(cir_variable_get(fixture->context, "lives").as.integer, 3);
}

static void assert_refused(Fixture *fixture, const void *bytes, size_t size, uint64_t hash)
{
    CirError error;
    assert_true(cir_file_write(fixture->path.text, bytes, size, NULL));
    assert_false(cir_save_read_file(fixture->engine, fixture->path.text, &error));
    assert_string_equal(error.path, fixture->path.text);
    assert_int_equal(hash_of(fixture), hash);
}

static void a_cut_or_damaged_file_is_refused(void **state)
{
    Fixture *fixture = *state;
    start(fixture, &old_module, (CirGame){0});
    populate(fixture->context);
    assert_true(cir_save_write_file(fixture->engine, fixture->path.text, NULL));
    cir_timeline_step(fixture->context, 3);

    CirBuffer file = {.heap = &fixture->project->heap};
    assert_true(cir_file_read(fixture->path.text, &file, NULL));
    const uint64_t hash = hash_of(fixture);
    for (size_t i = 0; i < file.size; i++) {
        assert_refused(fixture, file.bytes, i, hash);
        file.bytes[i] ^= 4;
        assert_refused(fixture, file.bytes, file.size, hash);
        file.bytes[i] ^= 4;
    }
    cir_buffer_free(&file);
}

static void use_every_link(CirContext *context)
{
    cir_timeline_step(context, 1);
    cir_entity_create(context, "flea", CIR_NO_ENTITY);
    for (CirEntity cat = cir_entity_find(context, "cat"); !cir_entity_is_null(cat);
         cat = cir_entity_find(context, "cat")) {
        cir_entity_destroy(context, cat);
    }
    cir_call_take_error(context, NULL);
}

// Past the checksum, a changed byte may be just another value. If not, it changes nothing.
static void contents_that_pass_the_checksum_are_still_checked(void **state)
{
    Fixture *fixture = *state;
    start(fixture, &old_module, (CirGame){0});
    populate(fixture->context);

    CirBuffer bytes = {.heap = &fixture->project->heap};
    CirStateLister lister = {.entries = {.heap = bytes.heap}};
    assert_true(cir_save_encode(fixture->engine, &bytes, NULL));

    uint32_t refused_count = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        // Long runs of zeros are the idle players' input.
        if (i > 16 && bytes.bytes[i] == 0 && memcmp(&bytes.bytes[i - 16], (char[16]){0}, 16) == 0) {
            continue;
        }

        const uint64_t hash = hash_of(fixture);
        const uint8_t flip = i % 2 == 0 ? 1 : 0x82;
        bytes.bytes[i] ^= flip;
        cir_buffer_clear(&lister.entries);
        cir_save_list(cir_state_reader_of(&bytes), &cir_builtin_registry, &lister, NULL);

        CirError error;
        if (cir_save_decode(fixture->engine, cir_state_reader_of(&bytes), &error)) {
            use_every_link(fixture->context);
        } else {
            assert_int_equal(hash_of(fixture), hash);
            refused_count++;
        }
        bytes.bytes[i] ^= flip;
    }

    assert_true(refused_count > 100);
    cir_buffer_free(&lister.entries);
    cir_buffer_free(&bytes);
}

static void set_variable(Fixture *fixture, const char *name, uint32_t value)
{
    cir_variable_set(fixture->context, name, (CirAny){&cir_type_uint, {.natural = value}});
    assert_false(cir_call_take_error(fixture->context, NULL));
}

static void history_thins_its_snapshots_to_stay_within_its_budget(void **state)
{
    Fixture *fixture = *state;
    start(fixture, &old_module, (CirGame){0});
    set_variable(fixture, "rewind.megabytes", 1);
    set_variable(fixture, "rewind.seconds", 20);

    // At 80 bytes each, the 19 snapshots of 20 seconds would take 3 MB.
    for (uint32_t i = 0; i < 2000; i++) {
        cir_entity_create(fixture->context, "", CIR_NO_ENTITY);
    }
    cir_timeline_step(fixture->context, 1000);
    const uint64_t hash = hash_of(fixture);
    for (uint32_t i = 0; i < 1200; i++) {
        cir_timeline_step(fixture->context, 1);
        assert_in_range(cir_engine_stats(fixture->engine).history_bytes, 1, 1 << 20);
    }

    cir_engine_rewind(fixture->context, 1200, NULL);
    assert_false(cir_call_take_error(fixture->context, NULL));
    assert_int_equal(hash_of(fixture), hash);
}

static void a_full_history_forgets_and_allocates_nothing(void **state)
{
    Fixture *fixture = *state;
    start(fixture, &old_module, (CirGame){0});
    set_variable(fixture, "rewind.seconds", 2);
    cir_timeline_step(fixture->context, 600);

    const size_t allocation_count = fixture->project->heap.allocation_count;
    cir_timeline_step(fixture->context, 600);
    assert_int_equal(fixture->project->heap.allocation_count, allocation_count);
    assert_in_range(cir_engine_stats(fixture->engine).history_ticks, 120, 120 + 2 * 64);
}

static void rewind_once(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    if (cir_world_tick(context->world) == 30 && cir_engine_carried(context) == NULL) {
        cir_engine_rewind(context, 10, &(CirNode){CIR_NODE_BOOL, .boolean = true});
    }
}

static void note_arrival(CirContext *context, void *data)
{
    *(uint64_t *)data = cir_world_tick(context->world);
}

static void a_game_in_c_declares_its_reach_and_hears_of_its_rewind(void **state)
{
    Fixture *fixture = *state;
    uint64_t arrival = 0;
    const CirGame game = {
        .data = &arrival, .update = rewind_once, .rewind_reach = 10, .rewound = note_arrival};
    start(fixture, &old_module, game);
    set_variable(fixture, "rewind.seconds", 0);

    assert_int_equal(cir_timeline_step(fixture->context, 45), 35);
    assert_int_equal(arrival, 20);
}

int save_tests(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_save_outlives_changes_to_its_types),
        TEST(a_cut_or_damaged_file_is_refused),
        TEST(contents_that_pass_the_checksum_are_still_checked),
        TEST(history_thins_its_snapshots_to_stay_within_its_budget),
        TEST(a_full_history_forgets_and_allocates_nothing),
        TEST(a_game_in_c_declares_its_reach_and_hears_of_its_rewind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
