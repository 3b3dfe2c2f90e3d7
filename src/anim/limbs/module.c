#include "anim/limbs/module.h"

#include "anim/limbs/goal.h"
#include "anim/limbs/ragdoll.h"
#include "base/context.h"
#include "cirrate/system.h"
#include "cirrate/worlds.h"

// Goals count for as much as a ragdoll leaves to the animation.
static void modify(void *data, const CirPuppet *puppet, CirLocalPose pose, CirAffine *matrices)
{
    CirWorld *world = data;
    const CirSkeleton *skeleton = &puppet->set->skeleton;

    float weight = 1;
    const CirEntity ragdoll = cir_ragdoll_find(world, puppet->entity);
    if (!cir_entity_is_null(ragdoll)) {
        cir_ragdoll_apply(world, ragdoll, skeleton, pose, matrices);
        weight -= cir_ragdoll_at(world, ragdoll)->weight;
    }
    if (weight > 0) {
        cir_goals_apply(world, puppet, (CirFigure){skeleton, matrices}, weight);
    }
}

static void tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    cir_ragdolls_update(context);

    const CirPuppets puppets = cir_puppets(context);
    for (uint32_t i = 0; i < puppets.count; i++) {
        CirPuppet *puppet = puppets.items[i];
        if (puppet->set == NULL) {
            continue;
        }

        const float passed = cir_time_delta_for(context, puppet->entity);
        if (cir_goals_update(context, puppet, passed) ||
            !cir_entity_is_null(cir_ragdoll_find(context->world, puppet->entity))) {
            puppet->modifier = (CirPoseModifier){modify, context->world};
        }
    }
}

static const CirSystem limbs_system = {.name = "limbs", .tick = tick};

const CirModule cir_limbs_module = {
    .name = "limbs",
    .components = CIR_ALL(CirComponentType, &cir_goal_component, &cir_ragdoll_component,
                          &cir_ragdoll_part_component),
    .systems = CIR_ALL(CirSystem, &limbs_system),
    .apis = CIR_ALL(CirApi, &cir_ik_api, &cir_ragdoll_api),
};
