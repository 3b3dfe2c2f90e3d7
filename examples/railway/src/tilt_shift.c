#include "tilt_shift.h"

typedef struct TiltShift {
    CirPlace place;
    CirWord input;
    CirWord scratch;
    CirWord output;
    CirLiteralList parameters;
} TiltShift;

static const CirField fields[] = {
    {CIR_FIELD(TiltShift, place, &cir_type_place)},
    {CIR_FIELD(TiltShift, input, &cir_type_word), .required = true, .doc = "The sharp picture."},
    {CIR_FIELD(TiltShift, scratch, &cir_type_word), .required = true,
     .doc = "A target for the work in between."},
    {CIR_FIELD(TiltShift, output, &cir_type_word), .required = true, .doc = "The result."},
    {CIR_FIELD(TiltShift, parameters, &cir_type_literal_list), .doc = "`focus` and `spread`."},
};

static const CirType type = {
    CIR_STRUCT("tilt_shift", TiltShift, fields),
    .doc = "Blurs the top and the bottom of a picture.",
};

static void record(const CirPassCall *call)
{
    cir_pass_draw(call, 3, 1);
}

static void add_blur(CirGraphBuilder *builder, const TiltShift *tilt_shift, const char *shader,
                     const CirWord *from, const CirWord *to)
{
    const CirPassDesc desc = {
        .name = cir_name("tilt_shift"),
        .place = tilt_shift->place,
        .shader = cir_name(shader),
        .parameters = &tilt_shift->parameters,
        .record = record,
    };
    CirGraphPass *pass = cir_graph_add_draw(builder, &desc);
    cir_graph_use(builder, pass, CIR_GRAPH_READ, from, cir_name("source"));
    cir_graph_use(builder, pass, CIR_GRAPH_COLOR, to, 0);
}

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const TiltShift *own = modifier;
    add_blur(builder, own, "shaders/tilt_shift.frag?ACROSS", &own->input, &own->scratch);
    add_blur(builder, own, "shaders/tilt_shift.frag", &own->scratch, &own->output);
}

const CirModifierType tilt_shift_modifier = {&type, declare};
