// Finds where two shapes are nearest, and when a moving one would meet another.
#include "physics/bullet/world.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <cmath>

namespace
{

const btConvexShape &convex_of(const CirPlacedShape &placed)
{
    return *static_cast<const btConvexShape *>(to_bullet(placed.shape));
}

CirNearest find_nearest(const CirPlacedShape &first, const btConvexShape &second,
                        const btTransform &second_pose)
{
    btGjkPairDetector::ClosestPointInput input;
    input.m_transformA = to_bullet(first.matrix);
    input.m_transformB = second_pose;

    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depth_solver;
    btGjkPairDetector detector(&convex_of(first), &second, &simplex, &depth_solver);
    btPointCollector found;
    detector.getClosestPoints(input, found, nullptr);
    if (!found.m_hasResult) {
        return {{}, {}, INFINITY};
    }
    return {from_bullet(found.m_pointInWorld), from_bullet(found.m_normalOnBInWorld),
            found.m_distance};
}

struct Impact : btCollisionWorld::ConvexResultCallback {
    btVector3 motion;
    CirSweepLimits limits;

    Impact(const btVector3 &whole_motion, CirSweepLimits given)
        : motion(whole_motion), limits(given)
    {
    }

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &hit, bool is_in_world) override
    {
        const btMatrix3x3 &basis = hit.m_hitCollisionObject->getWorldTransform().getBasis();
        const btVector3 normal = is_in_world ? hit.m_hitNormalLocal : basis * hit.m_hitNormalLocal;
        const float approach = -motion.dot(normal);
        if (approach * hit.m_hitFraction >= limits.clearance &&
            approach * (1 - hit.m_hitFraction) >= limits.overshoot) {
            m_closestHitFraction = btMin(m_closestHitFraction, hit.m_hitFraction);
        }
        return m_closestHitFraction;
    }
};

} // namespace

CirNearest cir_bullet_nearest(const CirPlacedShape *first, const CirPlacedShape *second)
{
    return find_nearest(*first, convex_of(*second), to_bullet(second->matrix));
}

CirNearest cir_bullet_nearest_to_triangle(const CirPlacedShape *first, const CirVec3 corners[3])
{
    btTriangleShape triangle(to_bullet(corners[0]), to_bullet(corners[1]), to_bullet(corners[2]));
    triangle.setMargin(0);
    return find_nearest(*first, triangle, btTransform::getIdentity());
}

float cir_bullet_time_of_impact(const CirPlacedShape *first, CirVec3 motion,
                                const CirPlacedShape *second, CirSweepLimits limits)
{
    const btTransform from = to_bullet(first->matrix);
    const btTransform to(from.getBasis(), from.getOrigin() + to_bullet(motion));

    btCollisionObject object;
    object.setCollisionShape(const_cast<btCollisionShape *>(to_bullet(second->shape)));
    object.setWorldTransform(to_bullet(second->matrix));
    const btCollisionObjectWrapper target(nullptr, object.getCollisionShape(), &object,
                                          object.getWorldTransform(), -1, -1);

    Impact impact(to_bullet(motion), limits);
    btCollisionWorld::objectQuerySingleInternal(&convex_of(*first), from, to, &target, impact,
                                                limits.depth);
    return impact.m_closestHitFraction;
}
