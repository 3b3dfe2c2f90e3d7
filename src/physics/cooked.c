// No cooked shape can be made yet, so such a collider has none.
#include "physics/cooked.h"

uint64_t cir_cooked_shape_version(CirPhysics *physics, const CirShapeDesc *desc)
{
    (void)physics;
    (void)desc;
    return 0;
}

CirBulletShape *cir_cooked_shape_acquire(CirPhysics *physics, const CirShapeDesc *desc,
                                         CirShapeMass *mass)
{
    (void)physics;
    (void)desc;
    (void)mass;
    return NULL;
}

void cir_cooked_shape_release(CirPhysics *physics, const CirShapeDesc *desc,
                              const CirBulletShape *shape)
{
    (void)physics;
    (void)desc;
    (void)shape;
}

void cir_cooked_shapes_free(CirPhysics *physics)
{
    (void)physics;
}
