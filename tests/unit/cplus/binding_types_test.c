// Each kind of parameter and result, from real C+.
#include "binding_fixture.h"

#include "cirrate/component.h"

#define assert_prints(statements, expected)                                                        \
    assert_string_equal(bound_game_output(*state, statements), expected)
#define assert_faults(statements, code, part)                                                      \
    assert_contains(bound_game_fault(*state, statements, CIR_ERROR_##code), part)
#define assert_refused(statements, part)                                                           \
    assert_contains(bound_game_refusal(*state, statements), part)

static void numbers_and_vectors_go_both_ways(void **state)
{
    assert_prints("print(probe.flag(256), probe.flag(0), probe.twice(21));", "1 0 42");
    assert_prints("print(probe.twice(2000000000));", "-294967296");
    assert_faults("probe.twice(-1);", VALUE, "not -1");
    assert_prints("print(probe.flat(vector(1, 2, 3)));", "1 2 0");
    assert_prints("print(probe.scale(2), probe.scale(0.5), probe.scale(vector(1, 2, 3)));",
                  "2 2 2 0.5 0.5 0.5 1 2 3");
    assert_faults("float zero; probe.scale(vector(1 / zero, 0, 0));", VALUE, "finite");
    assert_refused("probe.flat(1);", "vector");
}

static void a_colour_s_alpha_is_1_unless_it_is_given(void **state)
{
    assert_prints("print(probe.four(vector(1, 2, 3)));", "1 2 3 1");
    assert_prints("vec4 c = probe.four(vec4.make(vector(1, 2, 3), 0.5)); vector rgb = c;"
                  "print(rgb, c.w());",
                  "1 2 3 0.5");
    assert_prints("print(probe.four(), probe.four(none));", "0 0 0 0 0 0 0 0");
    assert_prints("print(probe.four(table.from(\"[1 2 3 4]\")));", "1 2 3 4");
}

static void rotations_are_degrees_or_exact(void **state)
{
    assert_prints("print(probe.quaternion(vector(0, 60, 0)));", "0 0.5 0 0.866025");
    assert_prints("entity e = entity.create(); int same = 0;"
                  "for (int i = -59; i < 60; i++) {"
                  "  vector angles = vector(i, i * 3, i * -0.5); e.set_rotation(angles);"
                  "  same += e.rotation() == angles; }"
                  "print(same);",
                  "119");

    // This turn is too small for angles to show.
    assert_prints("entity a = entity.create(), b = entity.create();"
                  "a.set_rotation(rotation.exact_from_angles(0, 2e-7));"
                  "b.set_rotation(a.exact_rotation());"
                  "print(b.rotation(), probe.quaternion(b.exact_rotation()));",
                  "0 0 0 0 1e-07 0 1");

    // Pitching up and then yawing leaves -Z pointing up. The other way round, it points along -X.
    assert_prints("vector up = vector(90, 0, 0), left = vector(0, 90, 0), z = vector(0, 0, -1);"
                  "print(rotation.apply(rotation.exact_combine(up, left), z).y > 0.999,"
                  "      rotation.apply(rotation.exact_combine(left, up), z).x < -0.999);",
                  "1 1");
    assert_prints("rotation r = rotation.from(vector(10, 20, 30)); vector back = r; print(back);",
                  "10 20 30");
}

static void text_names_and_choices_are_strings(void **state)
{
    assert_prints("print(probe.mood(\"cross\"), probe.name(\"n\") + probe.name(\"\"));", "cross n");
    assert_refused("probe.mood(\"cros\");", "did you mean \"cross\"");
    assert_faults("string word = \"clam\"; probe.mood(word);", UNKNOWN, "\"calm\"");
    assert_prints("print(length(probe.letters(255)));", "255");
    assert_faults("probe.letters(256);", LIMIT, "256 bytes");
}

static void entities_and_worlds_are_distinct_handles(void **state)
{
    assert_prints("entity e = entity.create(\"door\"); print(e); e.destroy(); print(e, e.exists());"
                  "print(entity.find(\"door\"));",
                  "entity(1:1) \"door\"|entity(1:1) (destroyed) 0|none");
    assert_prints("world w = world.create(); entity e = entity.create(); e.set_world(w);"
                  "print(e.world() == w, w == world.main(), w.is_paused());",
                  "1 0 0");
    assert_refused("entity.create().set_world(entity.create());", "world");
    assert_faults("entity e = probe.anything(world.main());", TYPE, "expected entity");
}

static void structs_are_built_and_read(void **state)
{
    assert_prints(
        "print(probe.weigh(parcel.make()), probe.weigh(\"weight = 3\"), !probe.parcel());",
        "7 3 1");
    assert_prints(
        "parcel p = probe.parcel(parcel.make().set_is_fragile(2).set_stops(\"a\")"
        "  .set_turn(vector(0, 45, 0)).set_color(vector(1, 0, 0))"
        "  .set_label(\"text = \\\"up\\\"\").set_stamps(label.make().set_mood(\"cross\")));"
        "print(p.is_fragile(), p.turn(), p.color().w(), p.label().text(),"
        "      p.stamps().at(0).mood()); print(p);",
        "1 0 45 0 1 up cross|{weight = 7, is_fragile = true, turn = [0 45 0], "
        "color = [1 0 0 1], label = {text = \"up\", mood = \"calm\"}, stops = [\"a\"], "
        "stamps = [{text = \"\", mood = \"cross\"}]}");
    assert_prints("parcel a = parcel.make(), b = parcel.from(a); a.label().set_text(\"x\");"
                  "print(a.label().text(), b.label().text() == \"\");",
                  "x 1");

    assert_faults("parcel.make().set_weight(101);", VALUE, "100");
    assert_faults("probe.parcel().weight();", HANDLE, "the parcel is none");
    assert_faults("probe.weigh(probe.parcel());", HANDLE, "\"parcel\" is none");
    assert_refused("probe.weigh(\"wieght = 3\");", "did you mean \"weight\"");
    assert_faults("string text = \"weight =\"; probe.weigh(text);", SYNTAX, "in the SJSON");
    assert_refused("hit.make();", "make");
}

static void lists_are_counted_indexed_and_built(void **state)
{
    assert_prints("entities all = entities.make();"
                  "for (int i = 0; i < 100; i++) { all.add(entity.create((string)i)); }"
                  "all = probe.crowd(all);"
                  "print(all.count(), all.at(99).name(), probe.crowd(all.at(5)).at(0).name());",
                  "100 99 5");
    assert_prints("print(parcel.make().set_stops(text_list.make().add(\"a\").add(\"b\")).stops());",
                  "[\"a\", \"b\"]");
    assert_faults("entity.create().children().at(0);", VALUE, "index 0");
    assert_faults("entities.make().add(none).at(-1);", VALUE, "index -1");
}

static void an_any_converts_to_what_it_holds(void **state)
{
    assert_prints("int i = probe.anything(3); float f = probe.anything(3);"
                  "vector v = probe.anything(vector(1, 2, 3)); string s = probe.anything(\"s\");"
                  "entity e = probe.anything(entity.create(\"e\"));"
                  "print(i, f, v, s, e.name(), (int)probe.anything(2.75));",
                  "3 3 1 2 3 s e 2");
    assert_prints("print(probe.anything(none).kind(), any.from(1.5).kind(), any.from(\"\").kind(),"
                  "      any.from_bool(0).kind(), any.from(world.main()).kind());",
                  "none number string bool world");
    assert_prints("if (any.from_bool(0) || any.from(0) || probe.anything(none)) { print(1); }"
                  "if (any.from_bool(1) && any.from(\"\")) { print(2); }",
                  "2");
    assert_prints("entity e = entity.create(); any held = any.from(e);"
                  "print(held == e, e == held, any.from(\"a\") == \"a\", any.from(2.5) * 2);",
                  "1 1 1 5");
    assert_faults("int i = probe.anything(\"3\");", TYPE, "expected int, but got string");
    assert_faults("float f = probe.anything(none);", TYPE, "got none");
}

static void a_field_takes_what_stands_for_its_type(void **state)
{
    assert_prints("entity e = entity.create(); e.add(\"light\");"
                  "e.set(\"light.shadows\", true); e.set(\"light.intensity\", 3);"
                  "e.set(\"light.type\", \"spot\");"
                  "e.set(\"light.range\", table.from(\"far = 2.5\").get(\"far\"));"
                  "print(e.get(\"light.shadows\"), e.get(\"light.intensity\"),"
                  "      e.get(\"light.type\"), e.get(\"light.range\"));",
                  "1 3 spot 2.5");
    assert_prints("entity e = entity.create(); e.add(\"joint\"); e.add(\"mesh\");"
                  "e.set(\"joint.motor_rotation\", vector(0, 30, 0));"
                  "e.set(\"mesh.custom\", vector(4, 3, 2));"
                  "print(e.get(\"joint.motor_rotation\"), e.get(\"mesh.custom\"));",
                  "0 30 0 4 3 2 1");
}

static void every_field_of_every_component_takes_back_what_it_gives(void **state)
{
    BoundGame *bound = *state;
    CirBuffer text = {.heap = &bound->game->heap};
    cir_buffer_write_text(&text, "entity e; string path; any value; string kind; int count;");

    uint32_t field_count = 0;
    const CirComponentType *component = NULL;
    for (uint32_t i = 0; (component = cir_registry_component(&bound->registry, i)) != NULL; i++) {
        const CirType *type = component->type;
        cir_buffer_format(&text, "e = entity.create(); e.add(\"%s\"); { string paths[] = {",
                          type->name);
        for (uint32_t j = 0; j < type->field_count; j++) {
            if (!type->fields[j].derived) {
                cir_buffer_format(&text, "\"%s.%s\",", type->name, type->fields[j].name);
                field_count++;
            }
        }
        cir_buffer_write_text(&text, "\"\"}; for (int i = 0; paths[i] != \"\"; i++, count++) {"
                                     "  path = paths[i]; value = e.get(path); kind = value.kind();"
                                     "  e.set(path, value);"
                                     "  if (kind == \"bool\") { e.set(path, value.to_int()); }"
                                     "  if (kind == \"vector\") { e.set(path, value.to_vector()); }"
                                     "  if (kind == \"string\") { e.set(path, value.to_string()); }"
                                     "}}\n");
    }
    cir_buffer_write_text(&text, "print(count);");

    assert_true(field_count > 100);
    assert_prints(cir_buffer_text(&text), cir_arena_format(&bound->arena, "%u", field_count));
    cir_buffer_free(&text);
}

static void tables_are_read_and_built(void **state)
{
    assert_prints("table t = probe.tree(\"a = { b = [4 5 6] } c = true\"); vector v;"
                  "v = t.get(\"a\").get(\"b\");"
                  "print(t.count(), t.key_at(1), t.has(\"c\"), v, t.at(0).at(0).at(2));"
                  "print(t.get(\"x\").get(\"y\"), t.get(\"x\").count(), t.kind());",
                  "2 c 1 4 5 6 6|none 0 object");
    assert_prints("table t = table.make().set(\"a\", 1).set(\"b\", table.make_list());"
                  "t.get(\"b\").add(\"x\").add(any.from_bool(1)); t.set(\"a\", t); print(t);",
                  "{a = {a = 1, b = [\"x\", true]}, b = [\"x\", true]}");
    assert_prints("entity e = entity.create(\"e\"); entity back = table.make_list().add(e).at(0);"
                  "print(back.name(), probe.tree(7), probe.tree(any.from(\"a b\")));",
                  "e 7 a b");
    assert_prints("table pose = table.make().set(\"position\", vector(1, 2, 3) * 2);"
                  "pose.set(\"rotation\", rotation.exact_from_angles(0, 0.5));"
                  "entity e = entity.spawn(\"\", pose); print(e.position(), e.rotation().y);",
                  "2 4 6 28.6479");

    assert_prints("print(entity.spawn(\"\", table.make().set(\"static\", true)).is_static());",
                  "1");

    assert_faults("table.make().add(1);", TYPE, "a list");
    assert_faults("table.make_list().at(0);", VALUE, "index 0");
    assert_faults("table t; t.set(\"a\", 1);", TYPE, "none");
    assert_refused("probe.tree(\"Bob\");", "any.from(\"Bob\")");
    assert_faults("table top = table.make(), t = top;"
                  "for (int i = 0; i < 5000; i++) { t = t.set(\"a\", table.make()).get(\"a\"); }"
                  "probe.tree(top);",
                  LIMIT, "nested");
}

static void names_that_are_taken_can_still_be_called(void **state)
{
    assert_prints("print(event_.switch(4));", "-4");
    assert_prints("hit_2 other = probe.other(); print(other.mood());", "cross");
}

int binding_types_tests(void)
{
    const struct CMUnitTest tests[] = {
        bound_test(numbers_and_vectors_go_both_ways),
        bound_test(a_colour_s_alpha_is_1_unless_it_is_given),
        bound_test(rotations_are_degrees_or_exact),
        bound_test(text_names_and_choices_are_strings),
        bound_test(entities_and_worlds_are_distinct_handles),
        bound_test(structs_are_built_and_read),
        bound_test(lists_are_counted_indexed_and_built),
        bound_test(an_any_converts_to_what_it_holds),
        bound_test(a_field_takes_what_stands_for_its_type),
        bound_test(every_field_of_every_component_takes_back_what_it_gives),
        bound_test(tables_are_read_and_built),
        bound_test(names_that_are_taken_can_still_be_called),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
