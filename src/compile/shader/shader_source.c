#include "compile/shader/shader_source.h"

#include "base/schema_read.h"

#include <float.h>

static const CirField parameter_fields[] = {
    {CIR_FIELD_NAMED("default", CirParameterSource, initial, &cir_type_literal),
     .doc = "Its value where a material gives none. This also fixes its type."},
    {CIR_FIELD(CirParameterSource, min, &cir_type_float), .doc = "The least of each number."},
    {CIR_FIELD(CirParameterSource, max, &cir_type_float), .doc = "The most of each number."},
    {CIR_FIELD(CirParameterSource, choices, CIR_LIST_OF(&cir_type_word)),
     .doc = "The words that it may be, the first by default. GLSL sees the word's index."},
};
static const CirType parameter_type = {
    CIR_STRUCT("parameter", CirParameterSource, parameter_fields), .shorthand = "default",
    .defaults = &(const CirParameterSource){.min = -FLT_MAX, .max = FLT_MAX}};

static const CirField named_parameter_fields[] = {
    {CIR_FIELD(CirNamedParameterSource, key, &cir_type_word)},
    {CIR_FIELD(CirNamedParameterSource, value, &parameter_type)},
    {CIR_FIELD(CirNamedParameterSource, path, &cir_type_name), .derived = true},
};
static const CirType named_parameter_type = {
    CIR_STRUCT("named parameter", CirNamedParameterSource, named_parameter_fields)};
const CirType cir_type_parameter_sources = {.kind = CIR_KIND_LIST,
                                            .name = "list",
                                            .size = sizeof(CirParameterSources),
                                            .element = &named_parameter_type,
                                            .keyed = true};

static const CirField fallback_fields[] = {
    {CIR_FIELD(CirTypedChoice, value, &cir_type_texture_fallback)},
    {CIR_FIELD(CirTypedChoice, place, &cir_type_place)},
};
static const CirType fallback_type = {CIR_STRUCT("fallback", CirTypedChoice, fallback_fields),
                                      .shorthand = "value"};

static const CirField slot_fields[] = {
    {CIR_FIELD(CirSlotSource, usage, &cir_type_texture_usage),
     .doc = "What its texels mean: an sRGB colour, linear numbers, or normals."},
    {CIR_FIELD(CirSlotSource, fallback, &fallback_type),
     .doc = "What is sampled where there is no image. White, or flat for a normal map."},
    {CIR_FIELD(CirSlotSource, image, &cir_type_word),
     .doc = "The path of the image for materials that name none."},
    {CIR_FIELD(CirSlotSource, part, &cir_type_texture_part),
     .doc = "The image that it takes from a .procedural file, and from a material's `textures`."},
};
static const CirType slot_type = {CIR_STRUCT("texture slot", CirSlotSource, slot_fields),
                                  .shorthand = "usage"};

static const CirField named_slot_fields[] = {
    {CIR_FIELD(CirNamedSlotSource, key, &cir_type_word)},
    {CIR_FIELD(CirNamedSlotSource, value, &slot_type)},
    {CIR_FIELD(CirNamedSlotSource, path, &cir_type_name), .derived = true},
};
static const CirType named_slot_type = {
    CIR_STRUCT("named texture slot", CirNamedSlotSource, named_slot_fields)};

// Reads a list of values, or one on its own.
static bool read_values(CirReader *reader, const CirNode *node, void *value)
{
    CirNode alone = *node;
    alone.next = NULL;

    const CirNode wrapped = {.kind = CIR_NODE_ARRAY, .child_count = 1, .first_child = &alone};
    const CirNode *list = node->kind == CIR_NODE_ARRAY ? node : &wrapped;
    return cir_schema_read(reader, CIR_LIST_OF(&cir_type_literal), list, value);
}

static const CirField condition_fields[] = {
    {CIR_FIELD(CirConditionSource, key, &cir_type_word)},
    {CIR_FIELD(CirConditionSource, values, CIR_LIST_OF(&cir_type_literal, .read = read_values))},
};
static const CirType condition_type = {
    CIR_STRUCT("condition", CirConditionSource, condition_fields)};

static const CirField typed_bool_fields[] = {
    {CIR_FIELD(CirTypedBool, value, &cir_type_bool)},
    {CIR_FIELD(CirTypedBool, place, &cir_type_place)},
};
static const CirType typed_bool_type = {CIR_STRUCT("bool", CirTypedBool, typed_bool_fields),
                                        .shorthand = "value"};

static const CirField pass_fields[] = {
    {CIR_FIELD(CirPassSource, path, &cir_type_name), .derived = true},
    {CIR_FIELD(CirPassSource, place, &cir_type_place)},
    {CIR_FIELD(CirPassSource, layer, &cir_type_word), .required = true,
     .doc = "The layer of the render_config that it draws in."},
    {CIR_FIELD(CirPassSource, vertex, &cir_type_word),
     .doc = "The path of a .vert file. Default: core/shaders/mesh.vert."},
    {CIR_FIELD(CirPassSource, fragment, &cir_type_word),
     .doc = "The path of a .frag file. Without one, the pass writes only depth."},
    {CIR_FIELD(CirPassSource, defines, CIR_LIST_OF(&cir_type_word, .words = true)),
     .doc = "Macros for both stages, each `NAME` or `NAME=VALUE`."},
    {CIR_FIELD(CirPassSource, when, CIR_LIST_OF(&condition_type, .keyed = true)),
     .doc = "Bool and choice parameters, each with the value or values for which it draws."},
    {CIR_FIELD(CirPassSource, blend, &cir_type_shader_blend),
     .doc = "How its colour joins what is there."},
    {CIR_FIELD(CirPassSource, depth_test, &cir_type_compare),
     .doc = "When a pixel is drawn; `less` is nearer than what is there."},
    {CIR_FIELD(CirPassSource, depth_write, &typed_bool_type),
     .doc = "Whether it writes depth. Default: yes, unless it blends."},
    {CIR_FIELD(CirPassSource, cull, &cir_type_shader_cull),
     .doc = "The faces that are left out. A `double_sided` material keeps its back faces."},
};
static const CirType pass_type = {CIR_STRUCT("pass", CirPassSource, pass_fields),
                                  .defaults =
                                      &(const CirPassSource){.depth_test = CIR_COMPARE_LESS_EQUAL}};

static const CirField hook_fields[] = {
    {CIR_FIELD(CirHookSource, file, &cir_type_word), .doc = "The path of a file of GLSL."},
    {CIR_FIELD(CirHookSource, path, &cir_type_name), .derived = true},
};
const CirType cir_type_hook_source = {CIR_STRUCT("hook", CirHookSource, hook_fields),
                                      .shorthand = "file"};

static const CirField tessellation_fields[] = {
    {CIR_FIELD(CirTessellationSource, path, &cir_type_name), .derived = true},
    {CIR_FIELD(CirTessellationSource, place, &cir_type_place)},
    {CIR_FIELD(CirTessellationSource, control, &cir_type_word), .required = true,
     .doc = "The path of a .tesc file, whose patches are the mesh's triangles."},
    {CIR_FIELD(CirTessellationSource, evaluation, &cir_type_word), .required = true,
     .doc = "The path of a .tese file."},
    {CIR_FIELD(CirTessellationSource, when, CIR_LIST_OF(&condition_type, .keyed = true)),
     .doc = "Bool and choice parameters, each with the value or values for which it applies."},
    {CIR_FIELD(CirTessellationSource, reach, &cir_type_word),
     .doc = "The parameter that holds how many metres a vertex may move. Bounds grow by it."},
};
static const CirType tessellation_type = {
    CIR_STRUCT("tessellation", CirTessellationSource, tessellation_fields)};

static const CirField shader_fields[] = {
    {CIR_FIELD(CirShaderSource, extend, &cir_type_word),
     .doc = "The path of a shader to inherit everything from."},
    {CIR_FIELD(CirShaderSource, surface, &cir_type_hook_source),
     .doc = "The path of GLSL that defines `Surface material_surface()`, for every pass."},
    {CIR_FIELD(CirShaderSource, deform, &cir_type_hook_source),
     .doc = "The path of GLSL that defines `material_vertex`, which moves vertices in every pass."},
    {CIR_FIELD(CirShaderSource, tessellation, &tessellation_type),
     .doc = "Stages that divide the triangles of every pass, on a device that has them."},
    {CIR_FIELD(CirShaderSource, parameters, &cir_type_parameter_sources),
     .doc = "The values that a material may set, each with its default."},
    {CIR_FIELD(CirShaderSource, textures, CIR_LIST_OF(&named_slot_type, .keyed = true)),
     .doc = "The textures that a material may set."},
    {CIR_FIELD(CirShaderSource, passes, CIR_LIST_OF(&pass_type)),
     .doc = "How it is drawn in each layer. These replace any inherited passes of their layers."},
    {CIR_FIELD(CirShaderSource, inherited_parameters, &cir_type_uint), .derived = true},
    {CIR_FIELD(CirShaderSource, inherited_textures, &cir_type_uint), .derived = true},
};
const CirType cir_type_shader_source = {CIR_STRUCT("shader", CirShaderSource, shader_fields),
                                        .doc = "What a material may set, and how it is drawn."};
