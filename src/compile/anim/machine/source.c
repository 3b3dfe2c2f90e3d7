#include "compile/anim/machine/source.h"

#include "anim/machine/machine.h"
#include "base/schema_read.h"

// For a value that is read later, when more is known.
static bool keep_node(CirReader *reader, const CirNode *node, void *value)
{
    (void)reader;
    *(const CirNode **)value = node;
    return true;
}

static bool keep_bool_node(CirReader *reader, const CirNode *node, void *value)
{
    bool flag = false;
    return cir_schema_read(reader, &cir_type_bool, node, &flag) && keep_node(reader, node, value);
}

static bool read_number_or_bool(CirReader *reader, const CirNode *node, void *value)
{
    *(float *)value = (float)node->boolean;
    return node->kind == CIR_NODE_BOOL || cir_schema_read(reader, &cir_type_float, node, value);
}

#define KEPT(type_name, reader)                                                                    \
    {                                                                                              \
        .kind = CIR_KIND_TREE, .name = (type_name), .size = sizeof(void *), .read = (reader)       \
    }

static const CirType formula_type = KEPT("formula", keep_node);
static const CirType place_type = KEPT("number or vec2", keep_node);
static const CirType optional_bool_type = KEPT("bool", keep_bool_node);
static const CirType value_type = {
    .kind = CIR_KIND_FLOAT, .name = "number", .size = sizeof(float), .read = read_number_or_bool};

// An item of a keyed list: its name, and then its keys.
#define NAMED(Source, keys_type)                                                                   \
    {                                                                                              \
        {CIR_FIELD(Source, name, &cir_type_word)}, {CIR_FIELD(Source, keys, &(keys_type))},        \
    }

static const CirField variable_fields[] = {
    {CIR_FIELD(struct CirVariableKeys, start, &value_type), .min = -CIR_MAX_FORMULA_VALUE,
     .max = CIR_MAX_FORMULA_VALUE, .doc = "Its value until one is set."},
    {CIR_FIELD(struct CirVariableKeys, from, &formula_type), .doc = "What it follows."},
    {CIR_FIELD(struct CirVariableKeys, smoothing, &cir_type_float), .min = 0, .max = 3600,
     .doc = "The seconds in which it covers about two thirds of a change."},
};
static const CirType variable_type = {
    CIR_STRUCT("variable", struct CirVariableKeys, variable_fields), .shorthand = "start"};
static const CirField named_variable_fields[] = NAMED(CirVariableSource, variable_type);
static const CirType named_variable_type = {
    CIR_STRUCT("named_variable", CirVariableSource, named_variable_fields)};

static const CirField point_fields[] = {
    {CIR_FIELD(struct CirPointKeys, at, &place_type), .required = true,
     .doc = "Where in the blend space the clip is seen alone."},
    {CIR_FIELD(struct CirPointKeys, clip, &cir_type_word), .doc = "Default: the point's name."},
    {CIR_FIELD(struct CirPointKeys, offset, &cir_type_float), .min = 0, .max = 1,
     .doc = "The part of the clip that has passed at phase 0."},
    {CIR_FIELD(struct CirPointKeys, reverse, &cir_type_bool), .doc = "Plays it backwards."},
};
static const CirType point_type = {CIR_STRUCT("point", struct CirPointKeys, point_fields),
                                   .shorthand = "at"};
static const CirField named_point_fields[] = NAMED(CirPointSource, point_type);
static const CirType named_point_type = {
    CIR_STRUCT("named_point", CirPointSource, named_point_fields)};

static const CirField state_fields[] = {
    {CIR_FIELD(struct CirStateKeys, clip, &cir_type_word), .doc = "The one clip that it plays."},
    {CIR_FIELD(struct CirStateKeys, blend, &formula_type),
     .doc = "Where it is among its points: one formula, or a list of two."},
    {CIR_FIELD(struct CirStateKeys, points, CIR_LIST_OF(&named_point_type, .keyed = true)),
     .doc = "The clips that it blends."},
    {CIR_FIELD(struct CirStateKeys, match_speed, &cir_type_bool),
     .doc = "The points are speeds, and it plays at the pace that covers the one asked for."},
    {CIR_FIELD(struct CirStateKeys, rate, &formula_type), .doc = "Scales its pace. Default: 1."},
    {CIR_FIELD(struct CirStateKeys, loop, &optional_bool_type),
     .doc = "Default: true if any of its clips loops."},
    {CIR_FIELD(struct CirStateKeys, enter, &cir_type_name), .doc = "An event to raise."},
    {CIR_FIELD(struct CirStateKeys, leave, &cir_type_name), .doc = "An event to raise."},
    {CIR_FIELD(struct CirStateKeys, forced, &cir_type_bool),
     .doc = "A script enters it with `machine.go`, so no transition need lead to it."},
};
static const CirType state_type = {CIR_STRUCT("state", struct CirStateKeys, state_fields),
                                   .shorthand = "clip"};
static const CirField named_state_fields[] = NAMED(CirStateSource, state_type);
static const CirType named_state_type = {
    CIR_STRUCT("named_state", CirStateSource, named_state_fields)};

static const CirField transition_fields[] = {
    {CIR_FIELD(CirTransitionSource, place, &cir_type_place)},
    {CIR_FIELD(CirTransitionSource, from, CIR_LIST_OF(&cir_type_word, .words = true)),
     .doc = "The states that it leads from. Default: any."},
    {CIR_FIELD(CirTransitionSource, to, &cir_type_word), .required = true, .doc = "A state."},
    {CIR_FIELD(CirTransitionSource, on, &cir_type_word), .doc = "An event that must be sent."},
    {CIR_FIELD(CirTransitionSource, when, &formula_type), .doc = "What must be true."},
    {CIR_FIELD(CirTransitionSource, at_end, &cir_type_bool),
     .doc = "The state must have played to its end, or just ended a cycle."},
    {CIR_FIELD(CirTransitionSource, fade, &cir_type_float), .min = 0, .max = 3600,
     .doc = "The seconds of the cross-fade."},
    {CIR_FIELD(CirTransitionSource, keep_phase, &cir_type_bool),
     .doc = "The new state starts as far through as the old one is."},
};
static const CirType transition_type = {
    CIR_STRUCT("transition", CirTransitionSource, transition_fields),
    .defaults = &(const CirTransitionSource){.fade = CIR_DEFAULT_FADE}};

static const CirField layer_fields[] = {
    {CIR_FIELD(struct CirLayerKeys, states, CIR_LIST_OF(&named_state_type, .keyed = true)),
     .required = true, .doc = "What it can play."},
    {CIR_FIELD(struct CirLayerKeys, transitions, CIR_LIST_OF(&transition_type)),
     .doc = "The first that holds is taken."},
    {CIR_FIELD(struct CirLayerKeys, start, &cir_type_word), .doc = "Default: the first state."},
    {CIR_FIELD(struct CirLayerKeys, mask, &cir_type_word), .doc = "A weight set."},
    {CIR_FIELD(struct CirLayerKeys, weight, &formula_type), .doc = "From 0 to 1. Default: 1."},
    {CIR_FIELD(struct CirLayerKeys, additive, &cir_type_bool),
     .doc = "Its clips are additive, and are added to the layers below."},
};
static const CirType layer_type = {CIR_STRUCT("layer", struct CirLayerKeys, layer_fields)};
static const CirField named_layer_fields[] = NAMED(CirLayerSource, layer_type);
static const CirType named_layer_type = {
    CIR_STRUCT("named_layer", CirLayerSource, named_layer_fields)};

#define KEYED_LIST(item_type)                                                                      \
    {                                                                                              \
        .kind = CIR_KIND_LIST, .name = "list", .size = sizeof(CirSpan), .element = &(item_type),   \
        .keyed = true                                                                              \
    }

const CirType cir_variable_sources_type = KEYED_LIST(named_variable_type);
const CirType cir_layer_sources_type = KEYED_LIST(named_layer_type);
