// physics/bullet/support_shape.hpp: a convex shape that needs only say which point is furthest.
#pragma once

#include "physics/bullet/world.hpp"

class SupportShape : public btConvexInternalShape
{
  public:
    explicit SupportShape(float margin)
    {
        m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
        m_collisionMargin = margin;
    }

    void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3 *directions,
                                                           btVector3 *points,
                                                           int count) const override
    {
        for (int i = 0; i < count; i++) {
            points[i] = localGetSupportingVertexWithoutMargin(directions[i]);
        }
    }

    // The engine works out inertia itself.
    void calculateLocalInertia(btScalar, btVector3 &inertia) const override
    {
        inertia.setZero();
    }

    const char *getName() const override
    {
        return "support";
    }
};
