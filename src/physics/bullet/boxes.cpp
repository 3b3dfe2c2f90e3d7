// Two boxes. Bullet's detector gives all of their points at once, so those come first, and older
// ones only fill the places left. Its manifold would rather keep the old, and a sliding box rocks.
#include "physics/bullet/world.hpp"

#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <cmath>

namespace
{

struct BoxPoints : btDiscreteCollisionDetectorInterface::Result {
    const btTransform &first;
    const btTransform &second;
    CirManifold found = {};

    BoxPoints(const btTransform &one, const btTransform &other) : first(one), second(other)
    {
    }

    void setShapeIdentifiersA(int /* part */, int /* index */) override
    {
    }

    void setShapeIdentifiersB(int /* part */, int /* index */) override
    {
    }

    void addContactPoint(const btVector3 &normal, const btVector3 &point, btScalar depth) override
    {
        if (found.count < CIR_MANIFOLD_POINTS && std::isfinite(depth)) {
            found.points[found.count++] = {from_bullet(first.invXform(point + normal * depth)),
                                           from_bullet(second.invXform(point)), from_bullet(normal),
                                           depth, 0};
        }
    }
};

// A point that slides stays put on one of the two boxes.
bool is_same_point(const CirContactPoint &one, const CirContactPoint &other, float reach)
{
    return to_bullet(one.on_first).distance2(to_bullet(other.on_first)) < reach * reach ||
           to_bullet(one.on_second).distance2(to_bullet(other.on_second)) < reach * reach;
}

// Hands an old point's impulse to the new one in its place, or else keeps it while it holds.
void carry_over(CirContactPoint old, BoxPoints &points, uint32_t new_count, float reach)
{
    CirManifold &found = points.found;
    const btVector3 normal = to_bullet(old.normal);
    if (new_count > 0 && normal.dot(to_bullet(found.points[0].normal)) < CIR_SAME_NORMAL_COSINE) {
        return;
    }

    for (uint32_t i = 0; i < new_count; i++) {
        if (is_same_point(old, found.points[i], reach)) {
            found.points[i].impulse += old.impulse;
            found.points[i].friction.x += old.friction.x;
            found.points[i].friction.y += old.friction.y;
            return;
        }
    }

    const btVector3 gap =
        points.first(to_bullet(old.on_first)) - points.second(to_bullet(old.on_second));
    old.distance = gap.dot(normal);
    if (found.count < CIR_MANIFOLD_POINTS && old.distance <= reach &&
        (gap - normal * old.distance).length2() <= reach * reach) {
        found.points[found.count++] = old;
    }
}

} // namespace

void cir_bullet_collide_boxes(const CirPlacedShape *first, const CirPlacedShape *second,
                              float reach, CirManifold *manifold)
{
    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    input.m_transformA = to_bullet(first->matrix);
    input.m_transformB = to_bullet(second->matrix);

    BoxPoints points(input.m_transformA, input.m_transformB);
    btBoxBoxDetector detector(static_cast<const btBoxShape *>(to_bullet(first->shape)),
                              static_cast<const btBoxShape *>(to_bullet(second->shape)));
    detector.getClosestPoints(input, points, nullptr);

    const uint32_t new_count = points.found.count;
    for (uint32_t i = 0; i < manifold->count; i++) {
        carry_over(manifold->points[i], points, new_count, reach);
    }
    *manifold = points.found;
}
