// cirrate/animation.h: plays a model's clips, and blends poses.
//
//     cir_component_set(context, &cir_animator_component, fox, NULL);
//     cir_animation_play(context, fox, "Run", &(CirPlayOptions){.fade = 0.2f});
//
// A game may instead give a program of its own, which works on a stack of poses:
//
//     cir_poses_sample(context, fox, "Walk", seconds, 0);
//     cir_poses_sample(context, fox, "Run", seconds, 0);
//     cir_poses_blend(context, fox, 0.3f, "");
//
// Either changes the pose when the tick's animators run, which is after its scripts. A clip's event
// is raised as `animation`, and its end as `animation_end`: see `label` in cirrate/events.h.
#pragma once

#include "cirrate/component.h"

typedef enum CirLooping {
    CIR_LOOP_DEFAULT, // As the clip says.
    CIR_LOOP_ONCE,
    CIR_LOOP_REPEAT,
} CirLooping;

// The reference describes each field.
typedef struct CirAnimator {
    CirName file;
    CirName clip;
    float speed;
    float fade;
    uint32_t loop; // CirLooping
    bool root_motion;
    uint8_t reserved[3];
} CirAnimator;

#define CIR_ANIMATOR_DEFAULTS                                                                      \
    {                                                                                              \
        .speed = 1, .fade = 0.2f, .root_motion = true                                              \
    }

typedef struct CirPlayOptions {
    float fade;
    float speed; // 0: 1.
    float time;
    uint32_t loop; // CirLooping
    bool restart;
} CirPlayOptions;

extern const CirComponentType cir_animator_component;
extern const CirType cir_type_play_options;
extern const CirType cir_type_names;

#define CIR_API_TYPE_PLAY_OPTIONS                                                                  \
    (const CirPlayOptions *, cir_type_play_options, scalar.record, PLAIN)

// Its items are CirNames, which last until the next such list is asked for.
#define CIR_API_TYPE_NAMES (CirSpan, cir_type_names, scalar.list, PLAIN)

// clang-format off
#define CIR_ANIMATED (ENTITY, entity, "An entity with an `animator`.")

#define CIR_ANIMATION_API(API)                                                                     \
    API(animation, play, WRITES, VOID,                                                             \
        "Plays a clip in place of what was playing. One that is playing already goes on.",         \
        CIR_ANIMATED,                                                                              \
        (TEXT, clip, "One of `animation.clips`."),                                                 \
        (PLAY_OPTIONS, options, "Such as `{ fade = 0.2 }`.", .optional = true))                    \
    API(animation, stop, WRITES, VOID,                                                             \
        "Ends what `animation.play` began, which leaves the state machine or the rest pose.",      \
        CIR_ANIMATED,                                                                              \
        (FLOAT, fade, "The seconds that it takes. Default: 0.", .optional = true))                 \
    API(animation, clip, READS, TEXT, "Gives the clip that was last played, or empty text.",       \
        CIR_ANIMATED)                                                                              \
    API(animation, time, READS, FLOAT, "Gives the seconds from the start of that clip.",           \
        CIR_ANIMATED)                                                                              \
    API(animation, set_time, WRITES, VOID, "Goes to a time in that clip, past any events.",        \
        CIR_ANIMATED,                                                                              \
        (FLOAT, seconds, "From its start."))                                                       \
    API(animation, set_speed, WRITES, VOID, "Changes how fast that clip plays.",                   \
        CIR_ANIMATED,                                                                              \
        (FLOAT, speed, "0 holds it still, and below that it plays backwards."))                    \
    API(animation, has_ended, READS, BOOL,                                                         \
        "Whether that clip has reached its end, which one that loops never does.",                 \
        CIR_ANIMATED)                                                                              \
    API(animation, duration, READS, FLOAT, "Gives the length of a clip in seconds.",               \
        CIR_ANIMATED,                                                                              \
        (TEXT, clip, "One of `animation.clips`."))                                                 \
    API(animation, root_motion, READS, VEC3,                                                       \
        "Gives how far the clips travelled in their latest tick, in the world, even in place.",    \
        CIR_ANIMATED)                                                                              \
    API(animation, shape, READS, FLOAT, "Gives the weight of a blend shape.",                      \
        CIR_ANIMATED,                                                                              \
        (TEXT, shape, "One of `animation.shapes`."))                                               \
    API(animation, set_shape, WRITES, VOID,                                                        \
        "Holds a blend shape at a weight, whatever the clips say, in each mesh that has it.",      \
        CIR_ANIMATED,                                                                              \
        (TEXT, shape, "One of `animation.shapes`."),                                               \
        (FLOAT, weight, "Usually from 0 to 1."))                                                   \
    API(animation, release_shape, WRITES, VOID, "Gives a blend shape back to the clips.",          \
        CIR_ANIMATED,                                                                              \
        (TEXT, shape, "One of `animation.shapes`."))                                               \
    API(animation, joint_position, READS, VEC3, "Gives a joint's position in the world.",          \
        CIR_ANIMATED,                                                                              \
        (TEXT, joint, "One of `animation.joints`."))                                               \
    API(animation, joint_rotation, READS, ROTATION, "Gives a joint's rotation in the world.",      \
        CIR_ANIMATED,                                                                              \
        (TEXT, joint, "One of `animation.joints`."))                                               \
    API(animation, clips, READS, NAMES, "Lists the clips that it can play.", CIR_ANIMATED)         \
    API(animation, joints, READS, NAMES, "Lists its model's named nodes, parents first.",          \
        CIR_ANIMATED)                                                                              \
    API(animation, shapes, READS, NAMES, "Lists its model's blend shapes.", CIR_ANIMATED)

#define CIR_POSES_API(API)                                                                         \
    API(poses, sample, WRITES, VOID,                                                               \
        "Pushes a clip's pose. A tick's steps make a program, which runs until the next.",         \
        CIR_ANIMATED,                                                                              \
        (TEXT, clip, "One of `animation.clips`."),                                                 \
        (FLOAT, seconds, "From its start. Let it run on past the end of a clip that loops."),      \
        (FLOAT, speed, "How fast that time moves on by itself. Default: 0.", .optional = true))    \
    API(poses, rest, WRITES, VOID, "Pushes the rest pose.", CIR_ANIMATED)                          \
    API(poses, set, WRITES, VOID, "Pops a pose, which replaces some joints of the one below.",     \
        CIR_ANIMATED,                                                                              \
        (TEXT, within, "A weight set. Each joint with a weight above 0 is replaced."))             \
    API(poses, blend, WRITES, VOID, "Pops a pose, and moves the one below towards it.",            \
        CIR_ANIMATED,                                                                              \
        (FLOAT, weight, "From 0 to 1."),                                                           \
        (TEXT, within, "A weight set. Default: all joints.", .optional = true))                    \
    API(poses, add, WRITES, VOID, "Pops an additive clip's pose, and adds it to the one below.",   \
        CIR_ANIMATED,                                                                              \
        (FLOAT, weight, "From 0 to 1."),                                                           \
        (TEXT, within, "A weight set. Default: all joints.", .optional = true))                    \
    API(poses, clear, WRITES, VOID,                                                                \
        "Ends the program, which leaves the state machine or the rest pose.", CIR_ANIMATED)
// clang-format on

CIR_ANIMATION_API(CIR_API_DECLARE)
CIR_POSES_API(CIR_API_DECLARE)
