// 1,000 characters of 64 joints. A tick samples two clips for each, blends them, and works out
// every joint's matrix. skinning.py writes the model.
#include "cirrate/animation.h"
#include "workload.h"

#include <stdio.h>

enum {
    CHARACTER_COUNT = 1000,
    CHECKED_COUNT = 100,
    JOINT_COUNT = 64,
};

static void init(CirContext *context, void *data)
{
    CirEntity *characters = data;
    CirAnimator animator = CIR_ANIMATOR_DEFAULTS;
    animator.file = cir_name("skeleton.animation");

    for (uint32_t i = 0; i < CHARACTER_COUNT; i++) {
        characters[i] = cir_entity_create(context, "", CIR_NO_ENTITY);
        cir_component_set(context, &cir_animator_component, characters[i], &animator);
        cir_poses_sample(context, characters[i], "clip0", 0.001f * i, 1);
        cir_poses_sample(context, characters[i], "clip1", 0.001f * i, 1);
        cir_poses_blend(context, characters[i], 0.5f, "");
    }
}

// The mean of x + 2y + 3z over the joints of the first characters.
static double checksum(CirEngine *engine, const void *data)
{
    CirContext *context = cir_engine_context(engine);
    const CirEntity *characters = data;

    double sum = 0;
    for (uint32_t joint = 0; joint < JOINT_COUNT; joint++) {
        char name[16];
        snprintf(name, sizeof name, "joint%u", joint);
        for (uint32_t i = 0; i < CHECKED_COUNT; i++) {
            const CirVec3 position = cir_animation_joint_position(context, characters[i], name);
            sum += position.x + 2.0 * position.y + 3.0 * position.z;
        }
    }
    return sum / (CHECKED_COUNT * JOINT_COUNT);
}

const Workload skinning_workload = {
    .name = "skinning",
    .mode = CIR_ENGINE_NO_RENDER,
    .data_size = CHARACTER_COUNT * sizeof(CirEntity),
    .init = init,
    .untimed_steps = 10,
    .timed_steps = 100,
    .checksum = checksum,
};
