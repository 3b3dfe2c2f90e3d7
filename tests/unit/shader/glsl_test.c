// Includes, defines, and the errors that glslang finds.
#include "fixture.h"

#define MAIN "void main() {}\n"

// Comes first, so that the threads also race to set glslang up.
static void variants_compile_side_by_side(void **state)
{
    cir_test_project_write(*state, "a.comp", "layout(local_size_x = SIZE) in;\n" MAIN);
    CirAssets *assets = cir_test_project_assets(*state);

    CirResource *variants[24];
    for (uint32_t i = 0; i < CIR_COUNT(variants); i++) {
        const CirName name = cir_name(cir_path_format("a.comp?SIZE=%u", i + 1).text);
        variants[i] = cir_assets_acquire(assets, &cir_program_resource, name);
    }
    for (uint32_t i = 0; i < CIR_COUNT(variants); i++) {
        assert_true(cir_assets_wait(assets, variants[i]));
        const CirProgram *program = cir_resource_data(variants[i]);
        assert_int_equal(program->workgroup_size[0], i + 1);
    }
}

static void includes_are_found_beside_the_file_then_from_the_root(void **state)
{
    cir_test_project_write(*state, "fx/size.glsl", "#define X 2\n#include \"../lib/y.glsl\"\n");
    cir_test_project_write(*state, "size.glsl", "#error the nearer file should win\n");
    cir_test_project_write(*state, "lib/y.glsl", "#define Y 3\n");
    cir_test_project_write(*state, "lib/z.glsl", "#define Z 4\n");

    const CirProgram *program =
        compile(*state, "fx/a.comp",
                "#version 450\n#include \"size.glsl\"\n#include <lib/z.glsl>\n"
                "layout(local_size_x = X, local_size_y = Y, local_size_z = Z) in;\n" MAIN);
    assert_int_equal(program->stage, CIR_PROGRAM_COMPUTE);
    assert_memory_equal(program->workgroup_size, ((uint32_t[]){2, 3, 4}), 12);
}

static void an_edited_include_is_compiled_again(void **state)
{
    cir_test_project_write(*state, "size.glsl", "layout(local_size_x = 2) in;");
    compile(*state, "a.comp", "#include \"size.glsl\"\n" MAIN);

    cir_test_project_write(*state, "size.glsl", "layout(local_size_x = 5) in;");
    const CirProgram *program = cir_test_project_compile(*state, "a.comp");
    assert_int_equal(program->workgroup_size[0], 5);
}

static void files_as_people_save_them_give_the_same_code(void **state)
{
    cir_test_project_write(*state, "clean.glsl", "#define RED vec4(1, 0, 0, 1)\n");
    const CirProgram *clean = compile(*state, "clean.frag",
                                      "#version 450\n#include \"clean.glsl\"\n"
                                      "out vec4 color;\nvoid main() { color = RED; }\n");

    cir_test_project_write(
        *state, "my lib/Caf\xc3\xa9.glsl",
        "\xef\xbb\xbf#define RED \\\r\n vec4(1, 0, 0, 1)\r\n// \xc3\xa9, no end");
    const CirProgram *messy =
        compile(*state, "Messy.FRAG",
                "\xef\xbb\xbf// No #version.\r\n#include \"my lib\\caf\xc3\xa9.glsl\"\r\n"
                "out vec4 color;\r\nvoid main() { color = RED; }");

    assert_int_equal(messy->code.count, clean->code.count);
    assert_memory_equal(CIR_ITEMS(messy->code), CIR_ITEMS(clean->code), clean->code.count);
    expect_position(cir_declaration_position(&CIR_ITEMS(messy->outputs)[0].declaration),
                    "Messy.FRAG:3:10");
}

static void options_are_defines(void **state)
{
    const CirProgram *program = compile(*state, "a.comp?FOG,STEPS=4",
                                        "#if FOG\nlayout(local_size_x = STEPS) in;\n#endif\n" MAIN);
    assert_int_equal(program->workgroup_size[0], 4);

    expect_error(*state, "a.comp?2X", MAIN, "a.comp:0:0", "\"2X\"");
}

static void guards_and_pragma_once_allow_a_second_include(void **state)
{
    cir_test_project_write(*state, "once.glsl",
                           "#pragma once\n#include \"guard.glsl\"\nconst int one = 1;\n");
    cir_test_project_write(*state, "guard.glsl",
                           "#ifndef GUARD\n#define GUARD\n#include \"once.glsl\"\n"
                           "const int two = 2;\n#endif\n");
    compile(*state, "a.frag", "#include \"guard.glsl\"\n#include \"once.glsl\"\n" MAIN);
}

static void errors_name_the_included_file(void **state)
{
    CirTestProject *project = *state;
    const char *includer = "#version 450\n\n#include \"my lib/\xc3\xa9.glsl\"\n" MAIN;
    const ErrorCase cases[] = {
        {"\r\nfloat half_of(float x) { return y / 2; }", "2:33", "\"y\": undeclared"},
        {"// Missing.\n  #include \"absent.glsl\"\n", "2:3", "\"absent.glsl\""},
        {"\n\n#include \"\xc3\xa9.glsl\"\n", "3:1", "cycle"},
        {"#version 450\n", "1:1", "#version must come first"},
        {"// caf\xe9\n", "1:7", "UTF-8"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        cir_test_project_write(project, "my lib/\xc3\xa9.glsl", cases[i].text);
        const CirPath where = cir_path_format("my lib/\xc3\xa9.glsl:%s", cases[i].place);
        expect_error(project, "a.frag", includer, where.text, cases[i].message);
    }
}

static void each_fault_is_one_error_with_a_column(void **state)
{
    cir_test_project_write(*state, "three.glsl", "\n\n\n");
    const ErrorCase cases[] = {
        {"out vec4 color;\nvoid main() { color = colour; }", "2:23", "\"colour\": undeclared"},
        {"#include \"three.glsl\"\nvoid main() {\n\tint a = 1\n  }", "4:3", "syntax error"},
        {"#version 450\nuniform float amount;\n" MAIN, "2:1", "put this in a block"},
        {"#version 450\n#error not yet\n" MAIN, "2:1", "not yet"},
        {"#version 450\nvoid main() {\n", "2:1", "unexpected end of file"},
        {"#version 120\n" MAIN, "0:0", "#version 450"},
        {"", "0:0", "void main()"},
        {"void main() { gl_FragColor = vec4(1); }", "1:15", "out vec4 color"},
        {"uniform sampler2D t;\nvoid main() { texture2D(t, vec2(0)); }", "2:1", "write texture()"},
        {"float x = \xe2\x88\x92 1;\n" MAIN, "1:1", "outside ASCII"},
        {"void f() { f(); }\nvoid main() { f(); }", "0:0", "calls itself"},
        {"float noise(vec2 at);\nvoid main() { noise(vec2(0)); }", "0:0", "\"noise\""},
    };
    expect_errors(*state, "a.frag", cases, CIR_COUNT(cases));
}

static void several_errors_and_warnings_come_in_one_run(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.frag",
                           "#version 450\n#extension GL_absent : enable\n"
                           "void main() {\n  one();\n  two();\n}\n");
    assert_null(cir_test_project_compile(project, "a.frag"));
    assert_int_equal(project->diagnostics.sink.warning_count, 1);
    assert_int_equal(project->diagnostics.sink.error_count, 2);
}

static void every_prefix_compiles_or_gives_an_error(void **state)
{
    static const char text[] = "#version 450\n#include \"a.glsl\"\nuniform B { vec4 v; };\n"
                               "out vec4 c; /* x */\nvoid main() { c = v; }";
    CirTestProject *project = *state;
    cir_test_project_write(project, "a.glsl", "");
    for (size_t size = 0; size < sizeof text; size++) {
        cir_test_project_write_bytes(project, "a.frag", text, size);
        const bool compiled = cir_test_project_compile(project, "a.frag") != NULL;
        assert_int_equal(compiled, size == sizeof text - 1);
        assert_int_equal(project->diagnostics.sink.error_count == 0, compiled);
    }
}

static void a_build_leaves_alone_programs_that_nothing_names(void **state)
{
    cir_test_project_write(*state, "needs_defines.frag", "#error not on its own\n");
    assert_int_equal(cir_test_project_build(*state).errors, 0);
}

int glsl_tests(void)
{
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(variants_compile_side_by_side),
        PROJECT_TEST(includes_are_found_beside_the_file_then_from_the_root),
        PROJECT_TEST(an_edited_include_is_compiled_again),
        PROJECT_TEST(files_as_people_save_them_give_the_same_code),
        PROJECT_TEST(options_are_defines),
        PROJECT_TEST(guards_and_pragma_once_allow_a_second_include),
        PROJECT_TEST(errors_name_the_included_file),
        PROJECT_TEST(each_fault_is_one_error_with_a_column),
        PROJECT_TEST(several_errors_and_warnings_come_in_one_run),
        PROJECT_TEST(every_prefix_compiles_or_gives_an_error),
        PROJECT_TEST(a_build_leaves_alone_programs_that_nothing_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
