#include "binding_fixture.h"

#include "app/modules.h"
#include "base/context.h"
#include "cirrate/api_table.h"

#include <stdio.h>
#include <string.h>

typedef struct Label {
    CirText text;
    uint32_t mood;
} Label;

typedef struct Parcel {
    float weight;
    bool is_fragile;
    CirQuat turn;
    CirVec4 color;
    Label label;
    CIR_LIST(CirText) stops;
    CIR_LIST(Label) stamps;
    CirPlace place;
} Parcel;

static const CirType mood_type = {CIR_ENUM("mood", "calm", "cross")};

static const CirField label_fields[] = {
    {CIR_FIELD(Label, text, &cir_type_text)},
    {CIR_FIELD(Label, mood, &mood_type)},
};
static const CirType label_type = {CIR_STRUCT("label", Label, label_fields)};
static const CirType other_type = {CIR_STRUCT("hit", Label, label_fields)};

static const CirField parcel_fields[] = {
    {CIR_FIELD(Parcel, weight, &cir_type_float), .min = 0, .max = 100},
    {CIR_FIELD(Parcel, is_fragile, &cir_type_bool)},
    {CIR_FIELD(Parcel, turn, &cir_type_rotation)},
    {CIR_FIELD(Parcel, color, &cir_type_color)},
    {CIR_FIELD(Parcel, label, &label_type)},
    {CIR_FIELD(Parcel, stops, CIR_LIST_OF(&cir_type_text))},
    {CIR_FIELD(Parcel, stamps, CIR_LIST_OF(&label_type))},
    {CIR_FIELD(Parcel, place, &cir_type_place)},
};
static const CirType parcel_type = {
    CIR_STRUCT("parcel", Parcel, parcel_fields),
    .defaults = &(const Parcel){.weight = 7, .turn = {{0, 0, 0, 1}}},
};

#define CIR_API_TYPE_MOOD (uint32_t, mood_type, scalar.natural, PLAIN)
#define CIR_API_TYPE_NAME (CirName, cir_type_name, scalar.name, PLAIN)
#define CIR_API_TYPE_PARCEL (const Parcel *, parcel_type, scalar.record, PLAIN)
#define CIR_API_TYPE_OTHER (const Label *, other_type, scalar.record, PLAIN)

// clang-format off
#define PROBE_API(API)                                                                             \
    API(probe, flag, PURE, BOOL, "Gives it.", (BOOL, value, "It."))                                \
    API(probe, twice, PURE, UINT, "Doubles it.", (UINT, value, "It."))                             \
    API(probe, flat, PURE, VEC2, "Gives it.", (VEC2, vector, "It."))                               \
    API(probe, four, PURE, VEC4, "Gives it.", (VEC4, value, "It.", .optional = true))              \
    API(probe, scale, PURE, VEC3, "Gives it.", (SCALE, value, "It."))                              \
    API(probe, quaternion, PURE, VEC4, "Gives its numbers.", (ROTATION, value, "It."))             \
    API(probe, mood, PURE, MOOD, "Gives it.", (MOOD, mood, "It."))                                 \
    API(probe, name, PURE, NAME, "Gives it.", (NAME, value, "It."))                                \
    API(probe, letters, PURE, TEXT, "Gives a long text.", (UINT, count, "Up to 300."))             \
    API(probe, anything, PURE, ANY, "Gives it.", (ANY, value, "It."))                              \
    API(probe, tree, PURE, TREE, "Gives it.", (TREE, value, "It.", .optional = true))              \
    API(probe, parcel, PURE, PARCEL, "Gives it.", (PARCEL, parcel, "It.", .optional = true))       \
    API(probe, weigh, PURE, FLOAT, "Gives its weight.", (PARCEL, parcel, "It."))                   \
    API(probe, crowd, PURE, ENTITIES, "Gives it.", (ENTITIES, start, "It."))                       \
    API(probe, other, PURE, OTHER, "Gives a struct whose name is taken.")                          \
    API(event, switch, PURE, INT, "Has a keyword for each name.", (INT, thread, "It."))
// clang-format on

#define GIVES(Result, name, Parameter, expression)                                                 \
    static Result name(CirContext *context, Parameter value)                                       \
    {                                                                                              \
        (void)context;                                                                             \
        return expression;                                                                         \
    }

static const char *letters(uint32_t count)
{
    static char text[301];
    memset(text, 'a', count);
    text[count] = '\0';
    return text;
}

GIVES(bool, probe_flag, bool, value)
GIVES(uint32_t, probe_twice, uint32_t, value + value)
GIVES(CirVec2, probe_flat, CirVec2, value)
GIVES(CirVec4, probe_four, CirVec4, value)
GIVES(CirVec3, probe_scale, CirVec3, value)
GIVES(CirVec4, probe_quaternion, CirQuat, ((CirVec4){{value.x, value.y, value.z, value.w}}))
GIVES(uint32_t, probe_mood, uint32_t, value)
GIVES(CirName, probe_name, CirName, value)
GIVES(const char *, probe_letters, uint32_t, letters(value))
GIVES(CirAny, probe_anything, CirAny, value)
GIVES(const CirNode *, probe_tree, const CirNode *, value)
GIVES(const Parcel *, probe_parcel, const Parcel *, value)
GIVES(float, probe_weigh, const Parcel *, value->weight)
GIVES(CirSpan, probe_crowd, CirSpan, value)
GIVES(int32_t, event_switch, int32_t, -value)

static const Label *probe_other(CirContext *context)
{
    static const Label label = {.mood = 1};
    (void)context;
    return &label;
}

CIR_API_DEFINE(probe_api, PROBE_API);

static const CirModule probe_module = {.name = "probe", .apis = CIR_ALL(CirApi, &probe_api)};

static void hear(void *data, CirLogLevel level, const char *line)
{
    BoundGame *bound = data;
    const size_t used = strlen(bound->printed);
    if (level == CIR_LOG_OUTPUT) {
        snprintf(bound->printed + used, sizeof bound->printed - used, "%s%s", used > 0 ? "|" : "",
                 line);
    }
}

static bool call_out(CirCplusRun *run, uint32_t import, CirCplusSlot *arguments)
{
    const BoundGame *bound = run->owner;
    return cir_cplus_call_engine(bound->binding, run, import, arguments);
}

int bound_game_set_up(void **state)
{
    BoundGame *bound = test_calloc(1, sizeof *bound);
    uint32_t count = 0;
    for (; cir_builtin_registry.modules[count] != NULL; count++) {
        assert_true(count + 2 < CIR_COUNT(bound->modules));
        bound->modules[count] = cir_builtin_registry.modules[count];
    }
    bound->modules[count] = &probe_module;
    bound->registry.modules = bound->modules;

    bound->game = cir_test_game_create(&(CirTestGameDesc){.registry = &bound->registry});
    bound->compiler = cir_test_cplus_create();
    bound->arena.heap = &bound->game->heap;
    bound->compiler->catalogue = cir_cplus_catalogue_create(&bound->registry, &bound->arena);
    bound->binding = cir_cplus_binding_create(bound->game->context, NULL);
    assert_non_null(bound->binding);

    const CirCplusLimits limits = {.max_depth = 16, .stack_limit = 1 << 16, .budget = 10000000};
    assert_true(cir_cplus_machine_create(&bound->machine, &bound->game->heap, limits,
                                         (CirCplusHost){.call_out = call_out}, NULL));

    bound->listener = (CirLogListener){.receive = hear, .context = bound};
    cir_log_listen(&bound->listener);
    *state = bound;
    return 0;
}

int bound_game_tear_down(void **state)
{
    BoundGame *bound = *state;
    cir_log_stop_listening(&bound->listener);
    cir_cplus_machine_destroy(&bound->machine);
    cir_cplus_binding_destroy(bound->binding);
    cir_test_cplus_destroy(bound->compiler);
    cir_arena_free(&bound->arena);
    cir_test_game_destroy(bound->game);
    test_free(bound);
    return 0;
}

static const char *as_function(BoundGame *bound, const char *statements)
{
    return cir_arena_format(&bound->arena, "void main() { %s }", statements);
}

void bound_game_load(BoundGame *bound, const char *statements)
{
    CirError error = {0};
    bound->code.program = cir_test_cplus_compile(bound->compiler, as_function(bound, statements));
    bound->code.links = cir_cplus_link(bound->binding, bound->code.program, &bound->arena, &error);
    assert_string_equal(error.message, "");
}

bool bound_game_run(BoundGame *bound)
{
    bound->printed[0] = '\0';
    bound->fault = (CirError){0};

    CirCplusRun run = {.machine = &bound->machine, .code = &bound->code, .owner = bound};
    assert_true(cir_cplus_run_begin(&run, 0, 1));
    const bool has_returned = cir_cplus_run_call(&run, 0) == CIR_CPLUS_RETURNED;
    if (!has_returned) {
        cir_cplus_describe_fault(&run, &bound->fault);
    }

    bound->spent = bound->machine.limits.budget - bound->machine.budget;
    cir_cplus_run_end(&run);
    cir_cplus_binding_forget(bound->binding);
    return has_returned;
}

const char *bound_game_output(BoundGame *bound, const char *statements)
{
    bound_game_load(bound, statements);
    bound_game_run(bound);
    assert_string_equal(bound->fault.message, "");
    return bound->printed;
}

const char *bound_game_fault(BoundGame *bound, const char *statements, CirErrorCode code)
{
    bound_game_load(bound, statements);
    assert_false(bound_game_run(bound));
    assert_int_equal(bound->fault.code, code);
    return bound->fault.message;
}

const char *bound_game_refusal(BoundGame *bound, const char *statements)
{
    assert_null(cir_test_cplus_try(bound->compiler, as_function(bound, statements)));
    return bound->compiler->diagnostics.kept[0].message;
}
