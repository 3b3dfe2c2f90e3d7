#include "compile/anim/source.h"

#include <string.h>

#include "asset/model.h"
#include "base/schema_read.h"

#define FINEST_ERROR 1e-5
#define COARSEST_ERROR 0.1

static bool check_event(const void *value, CirError *error)
{
    const CirEventSource *event = value;
    return (event->time < 0) != (event->phase < 0) ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "an event has either a \"time\" or a \"phase\"");
}

static const CirField event_fields[] = {
    {CIR_FIELD(CirEventSource, name, &cir_type_word), .required = true,
     .doc = "The event that the entity gets."},
    {CIR_FIELD(CirEventSource, time, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "Seconds from the start of the clip."},
    {CIR_FIELD(CirEventSource, phase, &cir_type_float), .min = 0, .max = 1,
     .doc = "In place of `time`: how far through the clip it is, from 0 to 1."},
};
static const CirType event_type = {
    CIR_STRUCT("event", CirEventSource, event_fields),
    .defaults = &(const CirEventSource){.time = -1, .phase = -1},
    .check = check_event,
};

static const CirField reference_fields[] = {
    {CIR_FIELD(CirAdditiveSource, clip, &cir_type_word),
     .doc = "The clip that has the reference pose. Left out: this one."},
    {CIR_FIELD(CirAdditiveSource, time, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "When it has that pose, in seconds."},
    {CIR_FIELD(CirAdditiveSource, place, &cir_type_place)},
};
static const CirType reference_type = {
    CIR_STRUCT("reference_pose", CirAdditiveSource, reference_fields),
    .defaults = &(const CirAdditiveSource){.base = CIR_ADDITIVE_TO_CLIP},
    .shorthand = "clip",
};

static bool read_additive(CirReader *reader, const CirNode *node, void *value)
{
    CirAdditiveSource *additive = value;
    if (node->kind == CIR_NODE_BOOL) {
        *additive = (CirAdditiveSource){node->boolean ? CIR_ADDITIVE_TO_CLIP : CIR_NOT_ADDITIVE};
        return true;
    }
    if (node->kind == CIR_NODE_STRING && strcmp(node->text, "rest") == 0) {
        *additive = (CirAdditiveSource){CIR_ADDITIVE_TO_REST};
        return true;
    }

    additive->base = CIR_ADDITIVE_TO_CLIP;
    return cir_schema_read(reader, &reference_type, node, value);
}
static const CirType additive_type = {CIR_STRUCT("additive", CirAdditiveSource, reference_fields),
                                      .read = read_additive};

static const CirField pair_fields[] = {
    {CIR_FIELD(CirJointPair, theirs, &cir_type_word), .doc = "A joint of the clip's file."},
    {CIR_FIELD(CirJointPair, ours, &cir_type_word), .doc = "The model's joint that follows it."},
};
static const CirType pair_type = {CIR_STRUCT("joint_pair", CirJointPair, pair_fields)};

static const CirType root_motion_type = {CIR_ENUM("root_motion", "keep", "extract", "in_place")};

static bool check_options(const void *value, CirError *error)
{
    const CirClipOptions *clip = value;
    const char *fault = NULL;
    if (clip->end != 0 && clip->end < clip->start) {
        fault = "\"end\" must not come before \"start\"";
    } else if (clip->root_motion == CIR_ROOT_MOTION_KEEP &&
               (clip->root.name != 0 || clip->root_turn)) {
        fault = "\"root\" and \"root_turn\" need root_motion = \"extract\" or \"in_place\"";
    } else if (clip->file == 0 && clip->joints.count > 0) {
        fault = "\"joints\" is for a clip from another file; name that with \"file\"";
    }
    return fault == NULL || cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "%s", fault);
}

static const CirField option_fields[] = {
    {CIR_FIELD(CirClipOptions, file, CIR_RESOURCE_OF(&cir_model_resource)),
     .doc = "Another model file that has the clip."},
    {CIR_FIELD(CirClipOptions, source, &cir_type_word),
     .doc = "The clip's name in its file. Left out: the same, or else another file's only clip."},
    {CIR_FIELD(CirClipOptions, start, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "Where it starts in the source, in seconds."},
    {CIR_FIELD(CirClipOptions, end, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "Where it ends. Left out: at the source's end."},
    {CIR_FIELD(CirClipOptions, loop, &cir_type_bool), .doc = "Starts again at its end."},
    {CIR_FIELD(CirClipOptions, events, CIR_LIST_OF(&event_type)),
     .doc = "Raised as the clip passes their times."},
    {CIR_FIELD(CirClipOptions, additive, &additive_type),
     .doc = "Keeps only how it differs from a pose: its first, \"rest\", or a clip's at a time."},
    {CIR_FIELD(CirClipOptions, root_motion, &root_motion_type),
     .doc = "What becomes of its travel over the ground."},
    {CIR_FIELD(CirClipOptions, root, &cir_type_word),
     .doc = "The joint that travels. Left out: the first whose position changes."},
    {CIR_FIELD(CirClipOptions, root_turn, &cir_type_bool),
     .doc = "The root's turning about Y is part of that travel."},
    {CIR_FIELD(CirClipOptions, joints, CIR_LIST_OF(&pair_type, .keyed = true)),
     .doc = "Pairs the other file's joints with the model's, where their names differ."},
    {CIR_FIELD(CirClipOptions, error, &cir_type_float), .min = FINEST_ERROR, .max = COARSEST_ERROR,
     .doc = "In place of the file's."},
};
static const CirType options_type = {
    CIR_STRUCT("clip", CirClipOptions, option_fields),
    .defaults = &(const CirClipOptions){.loop = true},
    .shorthand = "file",
    .check = check_options,
};

static const CirField clip_fields[] = {
    {CIR_FIELD(CirClipSource, name, &cir_type_word), .doc = "What games call the clip."},
    {CIR_FIELD(CirClipSource, options, &options_type), .doc = "How it is made."},
};
static const CirType clip_type = {CIR_STRUCT("named_clip", CirClipSource, clip_fields),
                                  .defaults = &(const CirClipSource){.options.loop = true}};

static const CirField weight_fields[] = {
    {CIR_FIELD(CirJointWeightSource, joint, &cir_type_word), .doc = "With all below it."},
    {CIR_FIELD(CirJointWeightSource, weight, &cir_type_float), .min = 0, .max = 1,
     .doc = "How much of a blend those take."},
};
static const CirType weight_type = {
    CIR_STRUCT("joint_weight", CirJointWeightSource, weight_fields)};

static const CirField weight_set_fields[] = {
    {CIR_FIELD(CirWeightSetSource, name, &cir_type_word), .doc = "What games call the set."},
    {CIR_FIELD(CirWeightSetSource, joints, CIR_LIST_OF(&weight_type, .keyed = true)),
     .doc = "A joint that is not listed has its parent's weight, or else 0."},
};
static const CirType weight_set_type = {
    CIR_STRUCT("weight_set", CirWeightSetSource, weight_set_fields)};

static const CirField source_fields[] = {
    {CIR_FIELD(CirAnimationSource, model, CIR_RESOURCE_OF(&cir_model_resource)), .required = true,
     .doc = "The model that is animated. Its own clips are all there."},
    {CIR_FIELD(CirAnimationSource, error, &cir_type_float), .min = FINEST_ERROR,
     .max = COARSEST_ERROR, .doc = "How far compression may turn a joint, in radians."},
    {CIR_FIELD(CirAnimationSource, joints, CIR_LIST_OF(&pair_type, .keyed = true)),
     .doc = "As a clip's `joints`, for every file that has those joints."},
    {CIR_FIELD(CirAnimationSource, clips, CIR_LIST_OF(&clip_type, .keyed = true)),
     .doc = "More clips, or changes to the model's own."},
    {CIR_FIELD(CirAnimationSource, weight_sets, CIR_LIST_OF(&weight_set_type, .keyed = true)),
     .doc = "Parts of the body, for a blend or a layer to keep to."},
    {CIR_FIELD_NAMED("variables", CirAnimationSource, machine.variables,
                     &cir_variable_sources_type),
     .doc = "The numbers that the state machine reads."},
    {CIR_FIELD_NAMED("layers", CirAnimationSource, machine.layers, &cir_layer_sources_type),
     .doc = "The state machine's layers, from the bottom up."},
    {CIR_FIELD_NAMED("ik", CirAnimationSource, limbs.ik, &cir_ik_list_type),
     .doc = "Limbs of two bones that can reach for a target, by name."},
    {CIR_FIELD_NAMED("look", CirAnimationSource, limbs.look, &cir_look_list_type),
     .doc = "Chains of joints that can turn to a target, by name."},
    {CIR_FIELD_NAMED("ragdoll", CirAnimationSource, limbs.ragdoll, &cir_ragdoll_desc_type),
     .doc = "The bodies that it has when it goes limp."},
};
const CirType cir_animation_source_type = {
    CIR_STRUCT("animation", CirAnimationSource, source_fields),
    .doc = "All that animates one model.",
    .defaults = &(const CirAnimationSource){.error = 0.003f},
};
