#include "render/modifier.h"

#define VERTEX_PROGRAM "core/shaders/canvas.vert"
#define FRAGMENT_PROGRAM "core/shaders/canvas.frag"

typedef struct CanvasPass {
    CirPlace place;
    CirName name;
    CirCanvasPart part;
    CirName layer;
    CirWord output;
    CirWord depth_stencil_target;
    CirName shader;
    CirPassInputList inputs;
    CirLiteralList parameters;
} CanvasPass;

static const CirType part_type = {CIR_ENUM("canvas_part", "world", "screen")};

static const CirField fields[] = {
    {CIR_FIELD(CanvasPass, place, &cir_type_place)},
    {CIR_FIELD(CanvasPass, name, &cir_type_name), .doc = "Times it apart from its layer."},
    {CIR_FIELD(CanvasPass, part, &part_type),
     .doc = "What was drawn in the world, or what was drawn on the screen."},
    {CIR_FIELD(CanvasPass, layer, &cir_type_name),
     .doc = "In place of a part: what was drawn after `canvas.set_layer` with this name."},
    {CIR_FIELD(CanvasPass, output, &cir_type_word), .required = true,
     .doc = "The target to draw over."},
    {CIR_FIELD(CanvasPass, depth_stencil_target, &cir_type_word),
     .doc = "A depth target that hides lines. Without one, all are on top."},
    {CIR_FIELD(CanvasPass, shader, CIR_RESOURCE_OF(&cir_program_resource)),
     .doc = "A `.frag` file in place of `" FRAGMENT_PROGRAM "`."},
    {CIR_FIELD(CanvasPass, inputs, &cir_type_pass_inputs),
     .doc = "What else that shader reads, by the name in GLSL."},
    {CIR_FIELD(CanvasPass, parameters, &cir_type_literal_list),
     .doc = "Values for its uniforms and constants, by name."},
};

static const CirType type = {
    CIR_STRUCT("canvas", CanvasPass, fields),
    .doc = "Draws one part of the canvas. While that part is empty, it costs nothing.",
};

// The recorder draws the quads, so the pass has no `record` of its own.
static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const CanvasPass *own = modifier;
    const bool tests_depth = own->depth_stencil_target.name != 0;
    const CirName fragment = own->shader != 0 ? own->shader : cir_name(FRAGMENT_PROGRAM);
    const CirGraphPass desc = {
        .kind = CIR_PASS_RASTER,
        .name = own->name,
        .place = own->place,
        .inputs = &own->inputs,
        .parameters = &own->parameters,
        .programs = {cir_name(VERTEX_PROGRAM), fragment},
        .blend = CIR_SHADER_BLEND_PREMULTIPLIED,
        .depth_test = tests_depth ? CIR_COMPARE_LESS_EQUAL : CIR_COMPARE_NONE,
        .draws_canvas = true,
        .canvas_part = own->layer != 0 ? CIR_CANVAS_LAYERS : own->part,
        .canvas_layer = own->layer,
    };
    CirGraphPass *pass = cir_graph_add_pass(builder, &desc);

    cir_graph_use(builder, pass, CIR_GRAPH_COLOR, &own->output, 0);
    if (tests_depth) {
        cir_graph_use(builder, pass, CIR_GRAPH_DEPTH_TEST, &own->depth_stencil_target, 0);
    }
}

const CirModifierType cir_canvas_modifier = {&type, declare};
