// There are no joints yet, so a step has no links.
#include "physics/joints.h"

void cir_joints_follow(CirPhysics *physics)
{
    (void)physics;
}

bool cir_joints_link(CirPhysics *physics, uint32_t space)
{
    (void)physics;
    (void)space;
    return true;
}

CirBulletConstraint *cir_joints_build(CirPhysics *physics, const CirLink *link,
                                      CirBulletBody *const bodies[2], float seconds)
{
    (void)physics;
    (void)link;
    (void)bodies;
    (void)seconds;
    return NULL;
}

void cir_joints_finish(CirPhysics *physics, float seconds)
{
    (void)physics;
    (void)seconds;
}

void cir_joints_free(CirPhysics *physics)
{
    (void)physics;
}
