#include "physics/bullet/cooked.h"

#include "physics/bullet/support_shape.hpp"

#include <LinearMath/btConvexHullComputer.h>
#include <new>

namespace
{

// A hull is squeezed until, with its margin, it fills the same box as before.
class HullShape : public SupportShape
{
  public:
    explicit HullShape(const CirCookedInstance &instance)
        : SupportShape(0), points(instance.hull), count(instance.hull_count)
    {
        const btVector3 size = to_bullet(instance.bounds.max) - to_bullet(instance.bounds.min);
        const btVector3 middle = to_bullet(instance.bounds.min) + size / 2;
        m_collisionMargin = btMax(btMin(CIR_CORNER_RADIUS, size[size.minAxis()] / 10), 1e-3F);

        btVector3 squeeze;
        for (int i = 0; i < 3; i++) {
            squeeze[i] = size[i] > 2 * m_collisionMargin ? 1 - 2 * m_collisionMargin / size[i] : 0;
        }
        m_localScaling = to_bullet(instance.size) * squeeze;
        shift = from_bullet(middle - middle * squeeze);
    }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &direction) const override
    {
        const btVector3 unscaled = direction * m_localScaling;
        uint32_t best = 0;
        float furthest = -BT_LARGE_FLOAT;
        for (uint32_t i = 0; i < count; i++) {
            const float along = to_bullet(points[i]).dot(unscaled);
            best = along > furthest ? i : best;
            furthest = btMax(furthest, along);
        }
        return to_bullet(points[best]) * m_localScaling + to_bullet(shift);
    }

  private:
    const CirVec3 *points;
    uint32_t count;
    CirVec3 shift;
};

class TriangleShape : public btConcaveShape
{
  public:
    CirCookedInstance instance;

    explicit TriangleShape(const CirCookedInstance &given) : instance(given)
    {
        // Bullet takes its own "custom" concave type for a distance field. It never uses this one.
        m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;
    }

    void processAllTriangles(btTriangleCallback *callback, const btVector3 &min,
                             const btVector3 &max) const override
    {
        cir_instance_visit(&instance, {from_bullet(min), from_bullet(max)}, pass_on, callback);
    }

    void getAabb(const btTransform &transform, btVector3 &min, btVector3 &max) const override
    {
        btTransformAabb(to_bullet(instance.bounds.min), to_bullet(instance.bounds.max), 0,
                        transform, min, max);
    }

    const btVector3 &getLocalScaling() const override
    {
        static const btVector3 none(1, 1, 1);
        return none;
    }

    // clang-format off
    void setLocalScaling(const btVector3 &) override {}
    void calculateLocalInertia(btScalar, btVector3 &inertia) const override { inertia.setZero(); }
    const char *getName() const override { return "triangles"; }
    // clang-format on

  private:
    static void pass_on(void *callback, uint32_t triangle, const CirVec3 corners[3])
    {
        btVector3 points[3] = {to_bullet(corners[0]), to_bullet(corners[1]), to_bullet(corners[2])};
        static_cast<btTriangleCallback *>(callback)->processTriangle(points, 0,
                                                                     static_cast<int>(triangle));
    }
};

} // namespace

CirBulletShape *cir_bullet_cooked_shape(CirShapeRoom *room, const CirCookedInstance *instance)
{
    static_assert(sizeof(HullShape) <= sizeof room->bytes);
    static_assert(sizeof(TriangleShape) <= sizeof room->bytes);
    if (instance->hull != nullptr) {
        return from_bullet(new (room->bytes) HullShape(*instance));
    }
    return from_bullet(new (room->bytes) TriangleShape(*instance));
}

void cir_bullet_find_hull(const CirVec3 *points, uint32_t count, CirHullVisitor *visit, void *user)
{
    cir_bullet_heap();
    btConvexHullComputer hull;
    hull.compute(points->raw, sizeof *points, static_cast<int>(count), 0, 0);

    const auto index_of = [&hull](int vertex) {
        return static_cast<uint32_t>(hull.original_vertex_index[vertex]);
    };
    for (int face = 0; face < hull.faces.size(); face++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[face]];
        const int apex = first->getSourceVertex();
        for (const auto *edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != apex;
             edge = edge->getNextEdgeOfFace()) {
            const uint32_t corners[3] = {index_of(apex), index_of(edge->getSourceVertex()),
                                         index_of(edge->getTargetVertex())};
            visit(user, corners);
        }
    }
}
