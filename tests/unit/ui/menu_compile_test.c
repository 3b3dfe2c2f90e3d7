#include "base/schema_type.h"
#include "compile/menu/xml.h"
#include "support/project.h"
#include "ui/menu/phrases.h"
#include "ui/menu/widget.h"

#include <stdlib.h>
#include <string.h>

typedef struct Mistake {
    const char *text;
    CirPlace place;
    const char *message;
} Mistake;

static int set_up(void **state)
{
    *state = cir_test_project_create(NULL);
    return 0;
}

static int tear_down(void **state)
{
    cir_test_project_destroy(*state);
    return 0;
}

static const void *compile(CirTestProject *project, const char *path, const char *text)
{
    cir_test_project_write(project, path, text);
    return cir_test_project_compile(project, path);
}

static void check_mistakes(CirTestProject *project, const char *path, const Mistake *mistakes,
                           uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        assert_null(compile(project, path, mistakes[i].text));

        const CirError *error = &project->diagnostics.kept[0];
        if (project->diagnostics.kept_count != 1 || error->place.line != mistakes[i].place.line ||
            error->place.column != mistakes[i].place.column ||
            strstr(error->message, mistakes[i].message) == NULL) {
            fail_msg("%s\ngave %u errors; %u:%u: %s", mistakes[i].text,
                     project->diagnostics.kept_count, error->place.line, error->place.column,
                     error->message);
        }
    }
}

static void a_mistake_in_a_menu_gets_one_error_at_its_place(void **state)
{
    static const Mistake mistakes[] = {
        {"", {1, 1}, "no elements"},
        {"<menu>\n<row>\n</menu>", {3, 3}, "<row> of line 2 is still open"},
        {"<menu>\n <row>", {2, 2}, "<row> is never closed"},
        {"<menu>\n<label text='a & b'/></menu>", {2, 17}, "&amp;"},
        {"<menu gap=8/>", {1, 11}, "straight quotes"},
        {"<menu gap='1' gap='2'/>", {1, 15}, "twice"},
        {"<menu/>\n<menu/>", {2, 1}, "move it inside"},
        {"<!DOCTYPE menu>\n<menu/>", {1, 15}, "DOCTYPE"},
        {"<row/>", {1, 1}, "must be <menu>"},
        {"<menu><menu/></menu>", {1, 7}, "only the outermost"},
        {"<menu>\r\n  <lable/></menu>", {2, 3}, "did you mean \"label\""},
        {"<menu><label><row/></label></menu>", {1, 14}, "cannot hold"},
        {"<menu><list><row/></list></menu>", {1, 13}, "holds only <item>"},
        {"<menu><list><item/><item/></list></menu>", {1, 20}, "the pattern"},
        {"<menu><tab/></menu>", {1, 7}, "directly inside <tabs>"},
        {"<menu>\n  oops<row/></menu>", {2, 3}, "put it in a <label>"},
        {"<menu><label text='a'>b</label></menu>", {1, 23}, "already"},
        {"<menu note='é\"' colour='#fff'/>", {1, 17}, "did you mean \"color\""},
        {"<menu\n  gap = 'wide'/>", {2, 9}, "must be a number"},
        {"<menu gap='-1'/>", {1, 11}, "at least 0"},
        {"<menu width='12px'/>", {1, 13}, "\"50%\""},
        {"<menu padding='1 2 3'/>", {1, 15}, "one number, two"},
        {"<menu color='#12'/>", {1, 13}, "a colour such as"},
        {"<menu anchor='centre'/>", {1, 14}, "did you mean \"center\""},
        {"<menu visible='yes'/>", {1, 15}, "true or false"},
        {"<menu style='gone.style'/>", {1, 13}, "gone.style"},
        {"<menu id='a'>\n<row id='a'/></menu>", {2, 9}, "line 1 has the id"},
        {"<menu id='{state.x}'/>", {1, 10}, "cannot follow a binding"},
        {"<menu><progress value='half'/></menu>", {1, 23}, "float"},
        {"<menu text='Gold: {gold}'/>", {1, 12}, "nothing gives {gold}"},
        {"<menu text='Gold: {state.gold}'/>", {1, 12}, "name=\"{state.gold}\""},
        {"<menu text='{width} m'/>", {1, 12}, "choose another"},
        {"<menu text='{a}' a='state.a'/>", {1, 20}, "a=\"{state.a}\""},
        {"<menu text='{a:.1}' a='1'/>", {1, 12}, "{a:.1f}"},
        {"<menu text='{state.a:d}'/>", {1, 12}, "text=\"{name:d}\" name=\"{state.a}\""},
        {"<menu color='accent 200%'/>", {1, 13}, "a colour such as"},
        {"<menu><dialog id='sure'/>\n<button opens='sur'/></menu>", {2, 15}, "mean \"sure\""},
        {"<menu id='a'><button opens='a'/></menu>", {1, 28}, "no <dialog> has the id"},
        {"<menu><button opens='a.menu'/></menu>", {1, 21}, "on_click=\"open:a.menu\""},
        {"<menu><dialog><row/></dialog>\n<button closes='true'/></menu>", {2, 1}, "`closes` is"},
        {"<menu text='a' plural='b'/>", {1, 16}, "\"count\""},
    };
    check_mistakes(*state, "bad.menu", mistakes, CIR_COUNT(mistakes));
}

static void a_mistake_in_a_style_gets_one_error_at_its_place(void **state)
{
    static const Mistake mistakes[] = {
        {"\n\"lable\" = {}", {2, 1}, "did you mean \"label\""},
        {"\"label:hovr\" = {}", {1, 1}, "did you mean \"hover\""},
        {"\"progress::fil\" = {}", {1, 1}, "did you mean \"fill\""},
        {"\"progress::fill label\" = {}", {1, 1}, "cannot read the selector"},
        {"\"row > label\" = {}", {1, 1}, "cannot read the selector"},
        {"\"row,\" = {}", {1, 1}, "cannot read the selector"},
        {"\"\" = {}", {1, 1}, "cannot read the selector"},
        {"row = 3", {1, 7}, "an object"},
        {"row = { gaps = 3 }", {1, 9}, "did you mean \"gap\""},
        {"row = { height = \"nan%\" }", {1, 18}, "must be points"},
        {"import = [\"gone.style\"]", {1, 11}, "gone.style"},
    };
    check_mistakes(*state, "bad.style", mistakes, CIR_COUNT(mistakes));

    CirTestProject *project = *state;
    assert_null(compile(project, "loop.style", "import = \"loop.style\""));
    assert_int_equal(project->diagnostics.kept_count, 1);
}

static void write_phrase(void *context, const CirMenuPhrase *phrase)
{
    cir_buffer_format(context, "%u %s|%s|%s|%s\n", phrase->place.line, phrase->text, phrase->plural,
                      phrase->context, phrase->note);
}

static void bindings_arguments_and_phrases_are_told_apart(void **state)
{
    CirTestProject *project = *state;
    const CirMenuDocument *document = compile(
        project, "good.menu",
        "\xef\xbb\xbf<?xml version='1.0'?><menu><!-- A remark. -->\n"
        "<label text='{count} key' plural='{count} keys' count='{ state.keys }' context='door'/>\n"
        "<label text='{state.name}' width='{var.width}'/>\n"
        "<label note='Short'>\n  Fish &amp;\n  chips\n</label>\n"
        "<label text='v1.0 {{a.b}}' translate='false'/></menu>");
    assert_non_null(document);

    const CirMenuNode *nodes = CIR_ITEMS(document->nodes);
    assert_int_equal(nodes[1].arguments.count, 1);
    assert_string_equal(cir_text(&CIR_ITEMS(nodes[1].bindings)[0].source), "state.keys");
    assert_int_equal(nodes[2].bindings.count, 2);
    assert_int_equal(CIR_ITEMS(nodes[2].bindings)[1].attribute, cir_name("width"));

    CirBuffer phrases = {.heap = &project->heap};
    cir_menu_list_phrases(document, write_phrase, &phrases);
    assert_string_equal(cir_buffer_text(&phrases),
                        "2 {count} key|{count} keys|door|\n4 Fish & chips|||Short\n");
    cir_buffer_free(&phrases);
}

static const CirXmlElement *parse(CirHeap *heap, const char *text, size_t size,
                                  CirTestDiagnostics *diagnostics, CirArena *arena)
{
    // Exactly as large as it must be, so that the sanitiser sees an overread.
    char *copy = test_malloc(size + 1);
    memcpy(copy, text, size);
    copy[size] = '\0';

    *arena = (CirArena){.heap = heap};
    const CirXmlElement *root =
        cir_xml_parse(arena, (CirSource){"cut.menu", copy, size}, (CirXmlLimits){3, 4},
                      cir_test_diagnostics(diagnostics));
    test_free(copy);
    return root;
}

CIR_TEST(every_prefix_and_each_limit_gives_one_placed_error)
{
    static const char whole[] =
        "<a b = \"'\" c='&lt;'><!-- x --><d><e>f<![CDATA[<]]></e></d><g/></a>";
    static const char *const too_large[] = {"<a><a><a><a/></a></a></a>", "<a><b/><b/><b/><b/></a>"};
    CirHeap heap = {0};
    CirArena arena;
    CirTestDiagnostics diagnostics;

    for (size_t size = 0; size < sizeof whole; size++) {
        const bool is_whole = size == sizeof whole - 1;
        assert_int_equal(parse(&heap, whole, size, &diagnostics, &arena) != NULL, is_whole);
        assert_int_equal(diagnostics.kept_count, !is_whole);
        assert_true(is_whole || diagnostics.kept[0].place.line == 1);
        cir_arena_free(&arena);
    }

    for (uint32_t i = 0; i < CIR_COUNT(too_large); i++) {
        assert_null(parse(&heap, too_large[i], strlen(too_large[i]), &diagnostics, &arena));
        assert_int_equal(diagnostics.kept_count, 1);
        assert_int_equal(diagnostics.kept[0].code, CIR_ERROR_LIMIT);
        cir_arena_free(&arena);
    }
    assert_int_equal(heap.live_bytes, 0);
}

CIR_TEST(a_damaged_tree_is_refused)
{
    const CirVariant menu = {.tag = cir_name("menu")};
    const CirVariant row = {.tag = cir_name("row")};
    CirMenuNode nodes[] = {{.attributes = menu, .descendant_count = 2},
                           {.attributes = row, .descendant_count = 1},
                           {.attributes = row}};
    CirMenuDocument document = {0};
    CIR_SET_ITEMS(document.nodes, nodes, 3);
    assert_true(cir_menu_resource.check(&document, NULL));

    nodes[1].descendant_count = 2;
    assert_false(cir_menu_resource.check(&document, NULL));
    nodes[1].descendant_count = UINT32_MAX;
    assert_false(cir_menu_resource.check(&document, NULL));
    nodes[1] = (CirMenuNode){0};
    assert_false(cir_menu_resource.check(&document, NULL));
}

// An attribute goes to the first schema that has it, so one that two had could not be written.
CIR_TEST(no_two_schemas_of_an_element_share_an_attribute)
{
    for (uint32_t kind = 0; cir_widget_kind_at(kind) != NULL; kind++) {
        const CirType *schemas[] = {cir_widget_kind_at(kind)->attributes, &cir_widget_common_type,
                                    &cir_widget_actions_type, &cir_style_type,
                                    &cir_menu_actions_type};
        const uint32_t count = kind == 0 ? 5 : 4;
        for (uint32_t i = 0; i < count; i++) {
            for (uint32_t field = 0; field < schemas[i]->field_count; field++) {
                for (uint32_t j = i + 1; j < count; j++) {
                    assert_null(cir_type_find_field(schemas[j], schemas[i]->fields[field].name));
                }
            }
        }
    }
}

static void a_build_finds_what_a_menu_names_in_vain(void **state)
{
    (void)state;
    static const struct {
        const char *script;
        const char *attribute;
        const char *message; // NULL: it is sound, or only a game can tell.
    } cases[] = {
        {"", "on_click='buy'", "give <menu> a `script`"},
        {"", "on_click='open:0.menu'", "did you mean \"ui/0.menu\""},
        {"", "on_click='open:ui/0.menu'", NULL},
        {"", "choice='buy it'", "cannot name a choice"},
        {"shop.lua", "on_click='buy'", "did you mean \"ui/shop.lua\""},
        {"ui/0.menu", "", "must be a .lua or a .cplus"},
        {"ui/shop.lua", "on_click='buy' on_focus='quit' on_blur='on_leave'", NULL},
        {"ui/shop.lua", "on_click='by'", "did you mean \"buy\""},
        {"ui/shop.lua", "on_click='hidden'", "returns has no function \"hidden\""},
        {"ui/shop.cplus", "on_click='buy'", NULL},
        {"ui/shop.cplus", "on_click='sell'", "has no function \"sell\""},
        {"ui/borrower.lua", "on_click='buy'", NULL},
        {"ui/endless.lua", "on_click='buy'", NULL},
        {"ui/greedy.lua", "on_click='buy'", NULL},
    };

    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "ui/shop.lua",
                           "local close = cir.menu.close local function hidden() end\n"
                           "return { buy = hidden, ['on_' .. 'leave'] = close }");
    cir_test_project_write(project, "ui/shop.cplus", "void buy() {}");
    cir_test_project_write(project, "ui/borrower.lua", "return setmetatable({}, require('a'))");
    cir_test_project_write(project, "ui/endless.lua", "while true do end");
    cir_test_project_write(project, "ui/greedy.lua", "local a = 'a' while true do a = a .. a end");

    uint32_t fault_count = 0;
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const CirPath script = cir_path_format("script='%s'", cases[i].script);
        const CirPath text =
            cir_path_format("\n<menu %s><row %s/></menu>",
                            cases[i].script[0] == '\0' ? "" : script.text, cases[i].attribute);
        cir_test_project_write(project, cir_path_format("ui/%u.menu", i).text, text.text);
        fault_count += cases[i].message != NULL;
    }

    assert_int_equal(cir_test_project_build(project).errors, fault_count);
    assert_int_equal(project->diagnostics.kept_count, fault_count);
    for (uint32_t i = 0; i < fault_count; i++) {
        const CirError *error = &project->diagnostics.kept[i];
        const char *message = cases[strtoul(cir_path_file_name(error->path), NULL, 10)].message;
        assert_non_null(message);
        assert_contains(error->message, message);
        assert_int_equal(error->place.line, 2);
    }
    cir_test_project_destroy(project);
}

int menu_compile_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_in_a_menu_gets_one_error_at_its_place),
        cmocka_unit_test(a_mistake_in_a_style_gets_one_error_at_its_place),
        cmocka_unit_test(bindings_arguments_and_phrases_are_told_apart),
        cmocka_unit_test(every_prefix_and_each_limit_gives_one_placed_error),
        cmocka_unit_test(a_damaged_tree_is_refused),
        cmocka_unit_test(no_two_schemas_of_an_element_share_an_attribute),
        cmocka_unit_test(a_build_finds_what_a_menu_names_in_vain),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
