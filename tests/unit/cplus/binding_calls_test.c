// What holds for every call: linking, faults, effects, the budget and the life of passing handles.
#include "binding_fixture.h"

#include "base/context.h"
#include "base/sjson.h"
#include "script/cplus/binding/classes.h"
#include "script/cplus/binding/values.h"

#include <string.h>

static void write_call(CirBuffer *text, const CirCplusEntry *entry)
{
    cir_buffer_write_text(text, "{ ");
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        cir_buffer_format(text, "%s a%u; ", cir_cplus_type_text(entry->parameters[i].type).text, i);
    }
    cir_buffer_format(text, "%s(", entry->name);
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        cir_buffer_format(text, "%sa%u", i == 0 ? "" : ", ", i);
    }
    cir_buffer_write_text(text, "); }\n");
}

static void assert_is_bound(const CirCplusCatalogue *catalogue, const CirFunction *function)
{
    const CirCplusClass *owner =
        cir_cplus_find_class(catalogue, cir_cplus_word(function->group).text);
    assert_non_null(owner);
    const CirCplusEntry *entry = cir_cplus_find_entry(owner, function->name);
    assert_non_null(entry);
    assert_ptr_equal(entry->function, function);
    assert_int_equal(entry->parameter_count, function->parameter_count);
    assert_int_equal(entry->result.kind == CIR_CPLUS_VOID, function->result->kind == CIR_KIND_VOID);
}

static void every_function_is_in_the_catalogue_and_links(void **state)
{
    BoundGame *bound = *state;
    const CirCplusCatalogue *catalogue = bound->compiler->catalogue;
    uint32_t function_count = 0;
    const CirApi *api = NULL;
    for (uint32_t i = 0; (api = cir_registry_api(&bound->registry, i)) != NULL; i++) {
        for (uint32_t j = 0; j < api->function_count; j++) {
            assert_is_bound(catalogue, &api->functions[j]);
            function_count++;
        }
    }

    CirBuffer text = {.heap = &bound->game->heap};
    uint32_t entry_count = 0;
    for (uint32_t i = 0; i < catalogue->class_count; i++) {
        for (uint32_t j = 0; j < catalogue->classes[i].entry_count; j++) {
            write_call(&text, catalogue->classes[i].entries[j]);
            entry_count++;
        }
    }

    bound_game_load(bound, cir_buffer_text(&text));
    assert_true(function_count > 200 && entry_count > function_count);
    assert_int_equal(bound->code.program->imports.count, entry_count);
    cir_buffer_free(&text);
}

static void the_header_compiles(void **state)
{
    BoundGame *bound = *state;
    CirBuffer text = {.heap = &bound->game->heap};
    cir_cplus_write_header(bound->compiler->catalogue, &text);
    assert_contains(cir_buffer_text(&text), "    static entity find(string name);\n");
    assert_contains(cir_buffer_text(&text), "    void look_at(vector target, vector up = {});\n");

    cir_buffer_write_text(&text, "void main() { print(entity.find(\"a\").name()); }");
    assert_non_null(cir_test_cplus_compile(bound->compiler, cir_buffer_text(&text)));
    cir_buffer_free(&text);
}

static void a_program_for_another_engine_does_not_link(void **state)
{
    BoundGame *bound = *state;
    bound_game_load(bound, "\n\nprobe.twice(1);");
    const CirCplusProgram *compiled = bound->code.program;
    const CirCplusType text_type = {.kind = CIR_CPLUS_STRING};
    const CirCplusImport *original = CIR_ITEMS(compiled->imports);

    CirCplusImport import = {original->name, original->kind, original->place, original->result};
    CirCplusProgram program = {0};
    CIR_SET_ITEMS(program.imports, &import, 1);
    CirError error;
    assert_null(cir_cplus_link(bound->binding, &program, &bound->arena, &error));
    assert_int_equal(error.code, CIR_ERROR_TYPE);

    CIR_SET_ITEMS(import.arguments, &text_type, 1);
    assert_null(cir_cplus_link(bound->binding, &program, &bound->arena, &error));
    assert_int_equal(error.code, CIR_ERROR_TYPE);

    import.name = cir_name("probe.thrice");
    assert_null(cir_cplus_link(bound->binding, &program, &bound->arena, &error));
    assert_int_equal(error.code, CIR_ERROR_UNKNOWN);
    assert_int_equal(error.place.line, 3);
}

static void what_the_engine_refuses_is_a_fault_at_the_call(void **state)
{
    BoundGame *bound = *state;
    const char *stale = "entity e = entity.create(); e.destroy();\ne.position();\nprint(1);";
    assert_contains(bound_game_fault(bound, stale, CIR_ERROR_HANDLE), "entity.position: ");
    assert_int_equal(bound->fault.place.line, 2);
    assert_string_equal(bound->printed, "");

    bound->game->context->phase = CIR_PHASE_TICK;
    bound_game_fault(bound, "\n\nclipboard.get();", CIR_ERROR_ACCESS);
    assert_int_equal(bound->fault.place.line, 3);
    bound->game->context->phase = CIR_PHASE_OUTSIDE;
}

static void a_tick_learns_nothing_from_an_effect(void **state)
{
    BoundGame *bound = *state;
    CirContext *context = bound->game->context;
    context->phase = CIR_PHASE_TICK;
    assert_string_equal(bound_game_output(bound, "\nvariable.set(\"no.such\", 1); print(1, 2.5);"),
                        "1 2.5");
    assert_int_equal(bound->game->diagnostics->kept_count, 1);
    assert_int_equal(bound->game->diagnostics->kept[0].place.line, 2);
    const int64_t spent = bound->spent;

    context->phase = CIR_PHASE_TICK_AGAIN;
    assert_true(bound_game_run(bound));
    assert_string_equal(bound->printed, "");
    assert_int_equal(bound->spent, spent);
    context->phase = CIR_PHASE_OUTSIDE;
}

static void calls_are_charged_by_their_work(void **state)
{
    BoundGame *bound = *state;
    bound_game_output(bound, "time.tick();");
    const int64_t for_one = bound->spent;
    bound_game_output(bound, "time.tick(); time.tick();");
    assert_int_equal(bound->spent - for_one, 1 + 8);

    // Each turn doubles the table, so there are only a few.
    bound->machine.limits.budget = 10000;
    assert_contains(bound_game_fault(bound, "table t = table.make_list(); for (;;) { t.add(t); }",
                                     CIR_ERROR_LIMIT),
                    "budget");
}

static void a_loop_of_queries_leaves_what_is_in_use_alone(void **state)
{
    BoundGame *bound = *state;
    const char *statements =
        "entities list = entities.make().add(none); parcel used = parcel.make().set_weight(1);"
        "label part = parcel.make().set_label(\"text = \\\"kept\\\"\").label(); float sum;"
        "for (int i = 0; i < 20000; i++) { sum += probe.parcel(used).weight(); part.text(); }"
        "print(sum, list.count(), part.text());";
    assert_string_equal(bound_game_output(bound, statements), "20000 1 kept");

    static const char unused[] =
        "any first = any.from(1); for (int i = 0; i < %d; i++) { any.from(i); } first.to_int();";
    bound_game_output(bound, cir_arena_format(&bound->arena, unused, 16383));
    assert_contains(
        bound_game_fault(bound, cir_arena_format(&bound->arena, unused, 16384), CIR_ERROR_HANDLE),
        "stale");
}

static void changing_one_value_again_and_again_reuses_its_memory(void **state)
{
    BoundGame *bound = *state;
    bound_game_load(bound, "table t = table.make().set(\"first\", 1); parcel p = parcel.make();"
                           "string text = probe.letters(250); text_list all = text_list.make();"
                           "for (int i = 0; i < 10000; i++) {"
                           "  t.set(\"a\", text).set(\"b\", i); p.set_stops(text);"
                           "  if (i % 20 == 0) { all.add(text); } }"
                           "print(t.count(), t.get(\"b\"), p.stops().at(0) == text, all.count(),"
                           "      all.at(3) == text);");
    const size_t before = bound->game->heap.live_bytes;
    assert_true(bound_game_run(bound));
    assert_string_equal(bound->printed, "3 9999 1 500 1");

    // The script has written 5 MB of text.
    assert_true(bound->game->heap.live_bytes - before < 2 << 20);
}

static void handles_are_stale_once_forgotten(void **state)
{
    BoundGame *bound = *state;
    const CirCplusType type = {cir_name("any"), CIR_CPLUS_HANDLE};
    assert_true(cir_cplus_is_passing(bound->binding, type));
    assert_false(
        cir_cplus_is_passing(bound->binding, (CirCplusType){cir_name("world"), CIR_CPLUS_HANDLE}));

    CirAny any = {&cir_type_int, {.integer = 5}};
    CirCplusSlot earlier[2];
    CirCplusSlot later[2];
    assert_true(cir_cplus_from_any(bound->binding, &any, type, earlier, NULL));
    cir_cplus_binding_forget(bound->binding);
    assert_true(cir_cplus_from_any(bound->binding, &any, type, later, NULL));

    CirError error;
    assert_true(cir_cplus_to_any(bound->binding, type, later, &any, &error));
    assert_false(cir_cplus_to_any(bound->binding, type, earlier, &any, &error));
    cir_cplus_stale_handle(later);
    assert_false(cir_cplus_to_any(bound->binding, type, later, &any, &error));
    assert_contains(error.message, "paused");
}

static const char busy_statements[] =
    "table t = probe.tree(\"a = [1 2] b = {}\"); t.get(\"b\").set(\"c\", parcel.make());"
    "parcel p = probe.parcel(parcel.make().set_stops(\"x\").set_label(\"text = \\\"y\\\"\"));"
    "print(t.count(), p.stops().add(\"z\"), probe.anything(\"w\"));";

static void a_steady_script_allocates_nothing(void **state)
{
    BoundGame *bound = *state;
    bound_game_output(bound, busy_statements);
    const size_t before = bound->game->heap.allocation_count;
    assert_true(bound_game_run(bound));
    assert_int_equal(bound->game->heap.allocation_count, before);
}

static void each_failed_allocation_is_an_error(void **state)
{
    BoundGame *bound = *state;
    CirHeap *heap = &bound->game->heap;
    bound_game_load(bound, busy_statements);
    const size_t live_bytes = heap->live_bytes;
    CirCplusBinding *lasting = bound->binding;

    bool has_run = false;
    for (size_t nth = 1; !has_run; nth++) {
        CirArena arena = {.heap = heap};
        heap->fail_at = heap->allocation_count + nth;
        bound->binding = cir_cplus_binding_create(bound->game->context, &bound->fault);
        if (bound->binding != NULL) {
            bound->code.links =
                cir_cplus_link(bound->binding, bound->code.program, &arena, &bound->fault);
            has_run = bound->code.links != NULL && bound_game_run(bound);
        }
        assert_int_equal(bound->fault.code, has_run ? CIR_OK : CIR_ERROR_MEMORY);

        cir_cplus_binding_destroy(bound->binding);
        cir_arena_free(&arena);
        assert_int_equal(heap->live_bytes, live_bytes);
    }

    assert_string_equal(bound->printed, "2 [\"x\", \"z\"] w");
    heap->fail_at = 0;
    bound->binding = lasting;
}

static const CirNode *parse(BoundGame *bound, const char *text)
{
    return cir_sjson_parse_value(&bound->arena, (CirSource){"", text, strlen(text)},
                                 bound->game->context->diagnostics);
}

static void arrays_go_to_and_from_trees(void **state)
{
    BoundGame *bound = *state;
    const CirCplusType grid = {.kind = CIR_CPLUS_INT, .rows = 3, .columns = 2};
    CirCplusSlot slots[6];
    memset(slots, 1, sizeof slots);
    assert_true(
        cir_cplus_from_node(bound->binding, parse(bound, "[[1 true] [3]]"), grid, slots, NULL));

    CirCplusSlot copy[6];
    const CirNode *tree = cir_cplus_to_node(bound->binding, grid, slots, &bound->arena, NULL);
    assert_true(cir_cplus_from_node(bound->binding, tree, grid, copy, NULL));

    CirBuffer text = {.heap = &bound->game->heap};
    cir_cplus_write_value(bound->binding, grid, copy, &text);
    assert_string_equal(cir_buffer_text(&text), "[[1, 1], [3, 0], [0, 0]]");
    cir_buffer_free(&text);

    static const char *const wrong[] = {"[[1 2 3]]", "[[1.5]]", "[1]", "[[\"1\"]]", "[[3e9]]"};
    for (uint32_t i = 0; i < CIR_COUNT(wrong); i++) {
        assert_false(
            cir_cplus_from_node(bound->binding, parse(bound, wrong[i]), grid, slots, NULL));
    }
}

int binding_calls_tests(void)
{
    const struct CMUnitTest tests[] = {
        bound_test(every_function_is_in_the_catalogue_and_links),
        bound_test(the_header_compiles),
        bound_test(a_program_for_another_engine_does_not_link),
        bound_test(what_the_engine_refuses_is_a_fault_at_the_call),
        bound_test(a_tick_learns_nothing_from_an_effect),
        bound_test(calls_are_charged_by_their_work),
        bound_test(a_loop_of_queries_leaves_what_is_in_use_alone),
        bound_test(changing_one_value_again_and_again_reuses_its_memory),
        bound_test(handles_are_stale_once_forgotten),
        bound_test(a_steady_script_allocates_nothing),
        bound_test(each_failed_allocation_is_an_error),
        bound_test(arrays_go_to_and_from_trees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
