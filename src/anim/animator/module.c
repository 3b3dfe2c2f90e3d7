// The `animator` component, and the modules of cirrate/animation.h.
#include "anim/animator/animators.h"

static const CirType looping_type = {CIR_ENUM("looping", "default", "once", "repeat")};

static const CirField animator_fields[] = {
    {CIR_FIELD(CirAnimator, file, CIR_RESOURCE_OF(&cir_animation_resource)),
     .doc = "An .animation file. Left out: the clips of the entity's own model."},
    {CIR_FIELD(CirAnimator, clip, &cir_type_name),
     .doc = "The clip that it plays, over any state machine. `animation.play` sets this."},
    {CIR_FIELD(CirAnimator, loop, &looping_type),
     .doc = "Whether that clip repeats. By `default`, the clip says."},
    {CIR_FIELD(CirAnimator, fade, &cir_type_float), .min = 0, .max = 1e3,
     .doc = "The seconds of the cross-fade when `clip` is changed."},
    {CIR_FIELD(CirAnimator, speed, &cir_type_float), .min = 0, .max = CIR_MOST_CLIP_SPEED,
     .doc = "Scales the time of all that it plays."},
    {CIR_FIELD(CirAnimator, root_motion, &cir_type_bool),
     .doc = "Clips that have root motion move the entity, or its character. Else they play in "
            "place."},
};

static const CirType animator_type = {
    CIR_STRUCT("animator", CirAnimator, animator_fields),
    .doc = "Poses the entity's model, by clips or a state machine.",
    .defaults = &(const CirAnimator)CIR_ANIMATOR_DEFAULTS,
    .shorthand = "file",
};

const CirComponentType cir_animator_component = {.type = &animator_type, .reports_changes = true};

static const CirField play_fields[] = {
    {CIR_FIELD(CirPlayOptions, fade, &cir_type_float), .min = 0, .max = CIR_MOST_CLIP_TIME,
     .doc = "The seconds of the cross-fade."},
    {CIR_FIELD(CirPlayOptions, speed, &cir_type_float), .min = -CIR_MOST_CLIP_SPEED,
     .max = CIR_MOST_CLIP_SPEED, .doc = "Below 0 it plays backwards. Default, and for 0: 1."},
    {CIR_FIELD(CirPlayOptions, time, &cir_type_float), .min = 0, .max = CIR_MOST_CLIP_TIME,
     .doc = "Where it starts. Default: at its start, or backwards at its end."},
    {CIR_FIELD(CirPlayOptions, loop, &looping_type), .doc = "By `default`, the clip says."},
    {CIR_FIELD(CirPlayOptions, restart, &cir_type_bool),
     .doc = "Starts it again even if it is playing."},
};

const CirType cir_type_play_options = {CIR_STRUCT("play_options", CirPlayOptions, play_fields),
                                       .doc = "How a clip is played."};

const CirType cir_type_names = {
    .kind = CIR_KIND_LIST, .name = "list", .size = sizeof(CirSpan), .element = &cir_type_name};

const CirModule cir_animator_module = {
    .name = "animator",
    .components = CIR_ALL(CirComponentType, &cir_animator_component),
    .systems = CIR_ALL(CirSystem, &cir_animators_system),
    .apis = CIR_ALL(CirApi, &cir_animation_api, &cir_poses_api),
};

const CirModule cir_poses_module = {
    .name = "poses",
    .systems = CIR_ALL(CirSystem, &cir_poses_system),
};
