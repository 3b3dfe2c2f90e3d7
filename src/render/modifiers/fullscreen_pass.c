#include "render/modifier.h"

typedef struct FullscreenPass {
    CirPlace place;
    CirName name;
    CirName shader;
    CirPassInputList inputs;
    CirWordList outputs;
    CirLiteralList parameters;
    CirShaderBlend blend;
    CirWord depth_stencil_target;
    CirCompare depth_test;
    CirStencil stencil;
    CirResolveList resolve;
} FullscreenPass;

static const CirField fields[] = {
    {CIR_FIELD(FullscreenPass, place, &cir_type_place)},
    {CIR_FIELD(FullscreenPass, name, &cir_type_name), .doc = "Times it apart from its layer."},
    {CIR_FIELD(FullscreenPass, shader, CIR_RESOURCE_OF(&cir_program_resource)), .required = true,
     .doc = "A `.frag` file. Defines may follow the path: `blur.frag?STEPS=4,WIDE`."},
    {CIR_FIELD(FullscreenPass, inputs, &cir_type_pass_inputs),
     .doc = "What it reads, by the name in GLSL."},
    {CIR_FIELD(FullscreenPass, outputs, &cir_type_word_list), .required = true,
     .doc = "Its targets, in the order of the fragment outputs."},
    {CIR_FIELD(FullscreenPass, parameters, &cir_type_literal_list),
     .doc = "Values for its uniforms and constants, by name."},
    {CIR_FIELD(FullscreenPass, blend, &cir_type_shader_blend),
     .doc = "How its output meets what the targets hold."},
    {CIR_FIELD(FullscreenPass, depth_stencil_target, &cir_type_word),
     .doc = "A depth target to test against. The pass lies on the far plane and writes no depth."},
    {CIR_FIELD(FullscreenPass, depth_test, &cir_type_compare),
     .doc = "`less_equal` draws the background, and `greater` draws where meshes are."},
    {CIR_FIELD(FullscreenPass, stencil, &cir_type_stencil), .doc = "Of that depth target."},
    {CIR_FIELD(FullscreenPass, resolve, &cir_type_resolves), .doc = "As a layer's."},
};

static bool check(const void *value, CirError *error)
{
    const FullscreenPass *pass = value;
    return pass->outputs.count > 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"outputs\" is empty; name a target");
}

static const CirType type = {
    CIR_STRUCT("fullscreen_pass", FullscreenPass, fields),
    .doc = "Runs a fragment shader on every pixel of its targets.",
    .defaults = &(const FullscreenPass){.depth_test = CIR_COMPARE_LESS_EQUAL},
    .check = check,
};

// One triangle that overhangs the screen has no seam to shade twice.
static void record(const CirPassCall *call)
{
    cir_pass_draw(call, 3, 1);
}

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const FullscreenPass *own = modifier;
    const bool tests_depth = own->depth_stencil_target.name != 0;
    const CirPassDesc desc = {
        .name = own->name,
        .place = own->place,
        .inputs = &own->inputs,
        .parameters = &own->parameters,
        .shader = own->shader,
        .blend = own->blend,
        .depth_test = tests_depth ? own->depth_test : CIR_COMPARE_NONE,
        .stencil = own->stencil,
        .record = record,
    };
    CirGraphPass *pass = cir_graph_add_draw(builder, &desc);

    cir_graph_use_targets(builder, pass,
                          &(CirPassTargets){&own->outputs, &own->depth_stencil_target,
                                            CIR_GRAPH_DEPTH_TEST, &own->resolve});
}

const CirModifierType cir_fullscreen_pass_modifier = {&type, declare};
