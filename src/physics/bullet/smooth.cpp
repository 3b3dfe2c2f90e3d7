// Bullet tests each triangle alone, for one point. This makes a surface of what it finds.
#include "physics/bullet/cooked.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>

namespace
{

// A contact deeper than this, in metres, is needed even if its normal is wrong.
constexpr float deep = 0.02F;

// How far apart two normals may be, and still be the same but for rounding.
constexpr float rounding = 0.02F;
constexpr float rounding_on_sphere = 0.002F;

// Leans a direction to one of four sides, to find the corners of what faces that way. What lies on
// its round side has ends instead, and any other point of that would be a bump as it rolls.
btVector3 lean(const btCollisionShape &shape, btVector3 direction, int side)
{
    const int main_axis = direction.closestAxis();
    const bool is_round = shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE ||
                          shape.getShapeType() == CYLINDER_SHAPE_PROXYTYPE;
    for (int i = 0; i < 2; i++) {
        const int axis = (main_axis + 1 + i) % 3;
        if (!is_round || main_axis == 1 || axis == 1) {
            direction[axis] += (side >> i & 1) != 0 ? 0.05F : -0.05F;
        }
    }
    return direction;
}

bool is_over(const btTriangleShape &triangle, const btVector3 &point)
{
    btVector3 face;
    triangle.calcNormal(face);
    for (int i = 0; i < 3; i++) {
        const btVector3 &start = triangle.getVertexPtr(i);
        const btVector3 edge = triangle.getVertexPtr((i + 1) % 3) - start;
        if (edge.cross(point - start).dot(face) < -1e-4F * edge.length()) {
            return false;
        }
    }
    return true;
}

} // namespace

// One point a triangle would leave a sliding box rocking, so it gets each corner that is over this
// triangle's face.
void CirSmoothResult::add_corners(const btVector3 &normal)
{
    const auto &convex = *static_cast<const btConvexShape *>(getBody0Wrap()->getCollisionShape());
    const auto &triangle =
        *static_cast<const btTriangleShape *>(getBody1Wrap()->getCollisionShape());
    const btTransform &pose = getBody0Wrap()->getWorldTransform();
    const btTransform &place = getBody1Wrap()->getWorldTransform();

    btVector3 face;
    triangle.calcNormal(face);
    face = place.getBasis() * face;
    face *= face.dot(normal) < 0 ? -1 : 1;
    if (!(face.distance(normal) < rounding)) {
        return;
    }

    for (int side = 0; side < 4; side++) {
        const btVector3 direction = lean(convex, -face * pose.getBasis(), side);
        const btVector3 corner = pose(convex.localGetSupportingVertexWithoutMargin(direction));
        const float height = face.dot(corner - place(triangle.getVertexPtr(0)));
        const btVector3 foot = corner - face * height;
        if (is_over(triangle, place.invXform(foot))) {
            btManifoldResult::addContactPoint(face, foot, height - convex.getMargin());
        }
    }
}

// A contact with a normal that the surface cannot have is dropped, since the next triangle gives
// the true one.
void CirSmoothResult::addContactPoint(const btVector3 &normal, const btVector3 &point, float depth)
{
    const btCollisionShape &convex = *getBody0Wrap()->getCollisionShape();
    const btTransform &place = getBody1Wrap()->getWorldTransform();
    btVector3 min;
    btVector3 max;
    convex.getAabb(place.inverseTimes(getBody0Wrap()->getWorldTransform()), min, max);

    const CirVec3 given = from_bullet(normal * place.getBasis());
    const CirVec3 found = cir_instance_mend_normal(
        &cir_bullet_instance_of(*getBody1Internal()->getCollisionShape()),
        static_cast<uint32_t>(m_index1), from_bullet(place.invXform(point)), given,
        from_bullet((min + max) / 2));

    const bool is_sphere = convex.getShapeType() == SPHERE_SHAPE_PROXYTYPE;
    const float error = to_bullet(found).distance(to_bullet(given));
    if (error >= (is_sphere ? rounding_on_sphere : rounding) && depth > -deep) {
        return;
    }

    const btVector3 mended = place.getBasis() * to_bullet(found);
    btManifoldResult::addContactPoint(mended, point + (normal - mended) * depth, depth);
    if (!is_sphere) {
        add_corners(mended);
    }
}
