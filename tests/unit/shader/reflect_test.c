#include "fixture.h"

#include <spirv.h>

// Finds the item of a list whose declaration has a name.
#define FIND(list, name)                                                                           \
    ((__typeof__((list).item_type))find(CIR_ITEMS(list), (list).count, sizeof *(list).item_type,   \
                                        name))

static const void *find(const void *items, uint32_t count, size_t item_size, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        const CirDeclaration *declaration = (const void *)((const char *)items + i * item_size);
        if (declaration->name == cir_name(name)) {
            return declaration;
        }
    }
    fail_msg("nothing is named \"%s\"", name);
    return items;
}

static const uint32_t *words_of(const CirProgram *program)
{
    return (const uint32_t *)CIR_ITEMS(program->code);
}

// How many times the code gives a decoration that has this value.
static uint32_t count_decorations(const CirProgram *program, SpvDecoration decoration,
                                  uint32_t value)
{
    const uint32_t *words = words_of(program);
    uint32_t count = 0;
    for (uint32_t at = 5; at < program->code.count / 4; at += words[at] >> 16) {
        count += words[at] == (4 << 16 | SpvOpDecorate) && words[at + 2] == (uint32_t)decoration &&
                 words[at + 3] == value;
    }
    return count;
}

static void a_full_screen_shader_needs_no_bindings_written(void **state)
{
    const CirProgram *program =
        compile(*state, "invert.frag",
                "#version 450\n"
                "layout(location = 0) in vec2 uv; // (0, 0) is the top left\n"
                "layout(location = 0) out vec4 color;\n"
                "uniform sampler2D source; // bound by name; the compiler assigns bindings\n"
                "\n"
                "void main() { color = vec4(1.0 - texture(source, uv).rgb, 1.0); }\n");

    assert_int_equal(program->stage, CIR_PROGRAM_FRAGMENT);
    assert_int_equal(program->bindings.count, 1);
    const CirProgramBinding *source = FIND(program->bindings, "source");
    assert_int_equal(source->kind, CIR_BINDING_SAMPLED_TEXTURE);
    expect_position(cir_declaration_position(&source->declaration), "invert.frag:4:19");
    assert_int_equal(FIND(program->inputs, "uv")->components, 2);
    assert_int_equal(FIND(program->outputs, "color")->components, 4);
}

static void bindings_are_numbered_in_set_zero_and_the_unused_are_gone(void **state)
{
    const CirProgram *program =
        compile(*state, "a.frag",
                "uniform sampler2D unused;\n"
                "uniform sampler2D only_in_dead_code;\n"
                "uniform Unused { vec4 nothing; };\n"
                "layout(set = 2, binding = 40) uniform sampler2D first;\n"
                "layout(set = 1, binding = 40) uniform Second { vec2 at; };\n"
                "out vec4 color;\n"
                "vec4 never_called() { return texture(only_in_dead_code, at); }\n"
                "void main() { color = texture(first, at); }\n");

    assert_int_equal(program->bindings.count, 2);
    assert_int_equal(count_decorations(program, SpvDecorationDescriptorSet, 0), 2);
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t *word = words_of(program) + CIR_ITEMS(program->bindings)[i].binding_word;
        assert_int_equal(word[-1], SpvDecorationBinding);
        assert_int_equal(word[0], i);
        assert_int_equal(count_decorations(program, SpvDecorationBinding, i), 1);
    }
}

static void uniform_members_follow_std140_and_know_their_lines(void **state)
{
    cir_test_project_write(*state, "block.glsl",
                           "#if 0\nuniform Material { int tint; };\n#endif\n"
                           "uniform Material {\n"
                           "    float gloss;\n"
                           "    vec3 tint;\n"
                           "    bool lit;\n"
                           "    mat3x2 uv[2];\n"
                           "    ivec2 cell;\n"
                           "} material;\n");
    const CirProgram *program = compile(*state, "a.frag",
                                        "#include \"block.glsl\"\nout vec3 color;\n"
                                        "void main() { color = material.tint; }\n");

    const CirProgramBinding *block = FIND(program->bindings, "Material");
    assert_int_equal(block->instance, cir_name("material"));
    assert_int_equal(block->size, 136);
    assert_false(FIND(block->members, "gloss")->is_used);
    assert_int_equal(FIND(block->members, "lit")->offset, 28);
    assert_int_equal(FIND(block->members, "cell")->scalar, CIR_PROGRAM_INT);

    const CirProgramMember *tint = FIND(block->members, "tint");
    assert_true(tint->is_used);
    assert_int_equal(tint->offset, 16);
    expect_position(cir_declaration_position(&tint->declaration), "block.glsl:6:10");

    const CirProgramMember *uv = FIND(block->members, "uv");
    assert_int_equal(uv->offset, 32);
    assert_string_equal(cir_program_type_name(uv->scalar, uv->components, uv->columns), "mat3x2");
    assert_int_equal(uv->array_length, 2);
    assert_int_equal(uv->array_stride, 48);
    assert_int_equal(uv->matrix_stride, 16);
}

static void buffers_and_images_tell_their_shape_and_access(void **state)
{
    const CirProgram *program =
        compile(*state, "a.comp",
                "struct Light { vec4 at; vec2 cone; };\n"
                "layout(std430) readonly buffer Lights { uint count; Light lights[]; };\n"
                "buffer Total { uint total; };\n"
                "layout(rgba16f) writeonly uniform image2D target;\n"
                "uniform sampler2DArrayShadow shadows;\n"
                "uniform usampler3D cells;\n"
                "uniform samplerCube sky;\n"
                "void main() {\n"
                "    atomicAdd(total, texelFetch(cells, ivec3(0), 0).x);\n"
                "    float light = texture(shadows, lights[count].at);\n"
                "    imageStore(target, ivec2(0), textureLod(sky, vec3(1), 0) * light);\n"
                "}\n");

    const CirProgramBinding *lights = FIND(program->bindings, "Lights");
    assert_int_equal(lights->kind, CIR_BINDING_STORAGE_BUFFER);
    assert_int_equal(lights->instance, 0);
    assert_int_equal(lights->size, 16);
    assert_int_equal(lights->item_size, 32);
    assert_true(lights->is_read_only);
    assert_false(FIND(program->bindings, "Total")->is_read_only);

    const CirProgramBinding *target = FIND(program->bindings, "target");
    assert_int_equal(target->kind, CIR_BINDING_STORAGE_IMAGE);
    assert_int_equal(target->format, CIR_PIXEL_R16G16B16A16F);
    assert_true(target->is_write_only && !target->is_read_only);

    const CirProgramBinding *shadows = FIND(program->bindings, "shadows");
    assert_true(shadows->is_array && shadows->is_shadow);
    assert_int_equal(FIND(program->bindings, "cells")->scalar, CIR_PROGRAM_UINT);
    assert_int_equal(FIND(program->bindings, "cells")->dimension, CIR_BINDING_3D);
    assert_int_equal(FIND(program->bindings, "sky")->dimension, CIR_BINDING_CUBE);
}

static void vertex_inputs_get_the_locations_that_are_free(void **state)
{
    const CirProgram *program =
        compile(*state, "a.vert",
                "layout(location = 1) in vec3 position;\n"
                "in mat2 turn;\nin uvec4 joints;\nin vec4 unused;\n"
                "layout(location = 3) out Surface { vec3 normal; layout(location = 7) vec2 uv; };\n"
                "void main() { uv = turn * position.xy; gl_Position = vec4(joints); }\n");

    assert_int_equal(FIND(program->inputs, "position")->location, 1);
    assert_int_equal(FIND(program->inputs, "turn")->location, 2);
    assert_int_equal(FIND(program->inputs, "turn")->location_count, 2);
    assert_int_equal(FIND(program->inputs, "joints")->location, 0);
    assert_int_equal(FIND(program->inputs, "joints")->scalar, CIR_PROGRAM_UINT);
    assert_false(FIND(program->inputs, "unused")->is_used);
    for (uint32_t location = 0; location < 16; location++) {
        assert_int_equal(count_decorations(program, SpvDecorationLocation, location), location < 3);
    }

    assert_int_equal(program->outputs.count, 2);
    assert_int_equal(FIND(program->outputs, "normal")->location, 3);
    assert_int_equal(FIND(program->outputs, "uv")->location, 7);
}

static void constants_are_listed_by_name(void **state)
{
    const CirProgram *program =
        compile(*state, "a.frag",
                "layout(constant_id = 7) const bool unlit = false;\n"
                "layout(constant_id = 2) const float gain = 1;\n"
                "out vec4 color;\nvoid main() { if (unlit) discard; color = vec4(gain); }\n");

    const CirProgramConstant *unlit = FIND(program->constants, "unlit");
    assert_int_equal(unlit->id, 7);
    assert_int_equal(unlit->scalar, CIR_PROGRAM_BOOL);
    expect_position(cir_declaration_position(&unlit->declaration), "a.frag:1:36");
    assert_int_equal(FIND(program->constants, "gain")->scalar, CIR_PROGRAM_FLOAT);
    assert_int_equal(FIND(program->outputs, "color")->location, 0);
}

// Declarations on line 2, and a use of them on line 3.
#define FRAGMENT(declarations, value)                                                              \
    "layout(location = 0) out vec4 color;\n" declarations "\nvoid main() { color = vec4(" value    \
    "); }"

static void what_cannot_be_bound_is_refused_at_its_line(void **state)
{
    const ErrorCase cases[] = {
        {FRAGMENT("layout(push_constant) uniform P { float x; };", "x"), "2:31", "push constants"},
        {FRAGMENT("uniform sampler2D maps[2];", "texture(maps[1], vec2(0))"), "2:19", "an array"},
        {FRAGMENT("uniform B { float x; } b[2];", "b[1].x"), "2:9", "an array"},
        {FRAGMENT("struct S { float x; }; uniform B { S s; };", "s.x"), "2:38", "a struct"},
        {FRAGMENT("uniform B { layout(row_major) mat4 m; };", "m[0]"), "2:36", "row_major"},
        {FRAGMENT("uniform B { float x[2][2]; };", "x[0][1]"), "2:19", "one dimension"},
        {FRAGMENT("uniform B { double x; };", "x"), "2:13", "doubles"},
        {FRAGMENT("uniform sampler1D line;", "texture(line, 0.0)"), "2:19", "2D, 3D, a cube"},
        {FRAGMENT("buffer B { float x; };", "x"), "2:8", "readonly"},
        {FRAGMENT("layout(rgba8_snorm) readonly uniform image2D i;", "imageLoad(i, ivec2(0))"),
         "2:46", "format"},
        {FRAGMENT("", "gl_PrimitiveID"), "3:28", "gl_PrimitiveID"},
        {FRAGMENT("in vec4 tint;", "tint"), "2:9", "between stages"},
        {FRAGMENT("out vec4 glow;", "1"), "2:10", "several outputs"},
        {"#extension GL_EXT_scalar_block_layout : require\n" FRAGMENT(
             "layout(scalar) uniform B { float x[2]; };", "x[1]"),
         "0:0", "Vulkan does not allow"},
        {"#extension GL_EXT_multiview : require\n" FRAGMENT("", "gl_ViewIndex"), "0:0",
         "capability"},
    };
    expect_errors(*state, "a.frag", cases, CIR_COUNT(cases));

    expect_error(*state, "a.comp", "layout(local_size_x_id = 1) in;\nvoid main() {}", "a.comp:1:8",
                 "must be fixed");
    expect_error(*state, "a.vert", "in vec4 many[17];\nvoid main() { gl_Position = many[16]; }",
                 "a.vert:1:9", "0 to 15");
}

static void separate_samplers_and_images_are_each_refused(void **state)
{
    CirTestProject *project = *state;
    cir_test_project_write(
        project, "a.frag",
        FRAGMENT("uniform texture2D t; uniform sampler s;", "texture(sampler2D(t, s), vec2(0))"));
    assert_null(cir_test_project_compile(project, "a.frag"));
    assert_contains(project->diagnostics.kept[0].message, "\"t\" is a separate image");
    assert_contains(project->diagnostics.kept[1].message, "\"s\" is a separate sampler");
}

static void the_check_refuses_places_outside_the_code_or_the_block(void **state)
{
    const CirProgram *good = compile(*state, "a.frag", FRAGMENT("uniform B { vec4 x; };", "x"));
    CirProgramMember member = {.offset_word = 5, .components = 4, .columns = 1};
    CirProgramBinding binding = {.binding_word = good->code.count / 4 - 1, .size = 16};
    CirProgram program = {0};
    CIR_SET_ITEMS(binding.members, &member, 1);
    CIR_SET_ITEMS(program.bindings, &binding, 1);
    CIR_SET_ITEMS(program.code, CIR_ITEMS(good->code), good->code.count);
    assert_true(cir_program_resource.check(&program, NULL));

    member.offset = 4;
    assert_false(cir_program_resource.check(&program, NULL));
    member.offset = 0;
    binding.binding_word++;
    assert_false(cir_program_resource.check(&program, NULL));
}

int reflect_tests(void)
{
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(a_full_screen_shader_needs_no_bindings_written),
        PROJECT_TEST(bindings_are_numbered_in_set_zero_and_the_unused_are_gone),
        PROJECT_TEST(uniform_members_follow_std140_and_know_their_lines),
        PROJECT_TEST(buffers_and_images_tell_their_shape_and_access),
        PROJECT_TEST(vertex_inputs_get_the_locations_that_are_free),
        PROJECT_TEST(constants_are_listed_by_name),
        PROJECT_TEST(what_cannot_be_bound_is_refused_at_its_line),
        PROJECT_TEST(separate_samplers_and_images_are_each_refused),
        PROJECT_TEST(the_check_refuses_places_outside_the_code_or_the_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
