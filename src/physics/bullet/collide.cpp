// Finds where two shapes touch, and when a moving one first would.
#include "physics/bullet/cooked.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <cmath>
#include <cstdlib>

namespace
{

// Serves the algorithms of one call: they live on its stack, and all get the one manifold, which
// they can neither clear nor free. So they cache nothing, and threads share nothing.
class Lender : public btDispatcher
{
  public:
    Lender(const CirBulletWorld &world, btPersistentManifold &lent)
        : configuration(const_cast<btDefaultCollisionConfiguration &>(world.configuration)),
          manifold(lent)
    {
    }

    btCollisionAlgorithm *findAlgorithm(const btCollisionObjectWrapper *first,
                                        const btCollisionObjectWrapper *second,
                                        btPersistentManifold *shared,
                                        ebtDispatcherQueryType /* type */) override
    {
        btCollisionAlgorithmConstructionInfo info;
        info.m_dispatcher1 = this;
        info.m_manifold = shared;
        return configuration
            .getCollisionAlgorithmCreateFunc(first->getCollisionShape()->getShapeType(),
                                             second->getCollisionShape()->getShapeType())
            ->CreateCollisionAlgorithm(info, first, second);
    }

    // One for the pair, and one at a time for the triangles of a mesh.
    void *allocateCollisionAlgorithm(int size) override
    {
        if (depth == 2 || size > static_cast<int>(sizeof rooms[0])) {
            std::abort();
        }
        return rooms[depth++];
    }

    // clang-format off
    void freeCollisionAlgorithm(void *) override { depth--; }
    btPersistentManifold *getNewManifold(const btCollisionObject *, const btCollisionObject *) override { return &manifold; }
    void releaseManifold(btPersistentManifold *) override {}
    void clearManifold(btPersistentManifold *) override {}
    bool needsCollision(const btCollisionObject *, const btCollisionObject *) override { return true; }
    bool needsResponse(const btCollisionObject *, const btCollisionObject *) override { return true; }
    void dispatchAllCollisionPairs(btOverlappingPairCache *, const btDispatcherInfo &, btDispatcher *) override {}
    int getNumManifolds() const override { return 0; }
    btPersistentManifold *getManifoldByIndexInternal(int) override { return nullptr; }
    btPersistentManifold **getInternalManifoldPointer() override { return nullptr; }
    btPoolAllocator *getInternalManifoldPool() override { return nullptr; }
    const btPoolAllocator *getInternalManifoldPool() const override { return nullptr; }
    // clang-format on

  private:
    btDefaultCollisionConfiguration &configuration;
    btPersistentManifold &manifold;
    int depth = 0;
    alignas(16) unsigned char rooms[2][512];
};

// A shape as Bullet's algorithms take it.
struct Subject {
    btCollisionObject object;
    btCollisionObjectWrapper wrapper;

    explicit Subject(const CirPlacedShape &placed)
        : wrapper(nullptr, to_bullet(placed.shape), &object, object.getWorldTransform(), -1, -1)
    {
        object.setCollisionShape(const_cast<btCollisionShape *>(to_bullet(placed.shape)));
        object.setWorldTransform(to_bullet(placed.matrix));
    }
};

// Two convex shapes touch along one normal, so a point that was found along another is out of date.
struct ConvexResult : btManifoldResult {
    using btManifoldResult::btManifoldResult;

    void addContactPoint(const btVector3 &normal, const btVector3 &point, btScalar depth) override
    {
        for (int i = m_manifoldPtr->getNumContacts() - 1; i >= 0; i--) {
            if (m_manifoldPtr->getContactPoint(i).m_normalWorldOnB.dot(normal) <
                SAME_NORMAL_COSINE) {
                m_manifoldPtr->removeContactPoint(i);
            }
        }
        btManifoldResult::addContactPoint(normal, point, depth);
    }
};

// Most pairs get one point a step, which would kick a drum that lands flat. These can be rocked a
// little to find the rest at once. A sphere has only one.
bool gains_by_rocking(const btCollisionShape &first, const btCollisionShape &second)
{
    return first.getShapeType() != SPHERE_SHAPE_PROXYTYPE &&
           second.getShapeType() != SPHERE_SHAPE_PROXYTYPE;
}

void rock(const CirBulletWorld &world, const Subject &first, const Subject &second,
          btPersistentManifold &manifold)
{
    Lender lender(world, manifold);
    btCollisionAlgorithmConstructionInfo info;
    info.m_dispatcher1 = &lender;

    auto *depth_solver = const_cast<btGjkEpaPenetrationDepthSolver *>(&world.depth_solver);
    btConvexConvexAlgorithm algorithm(nullptr, info, &first.wrapper, &second.wrapper, depth_solver,
                                      CIR_MANIFOLD_POINTS, CIR_MANIFOLD_POINTS);
    btManifoldResult result(&first.wrapper, &second.wrapper);
    algorithm.processCollision(&first.wrapper, &second.wrapper, btDispatcherInfo(), &result);
}

void collide_convex(const CirBulletWorld &world, const Subject &first, const Subject &second,
                    btPersistentManifold &manifold)
{
    const bool was_apart = manifold.getNumContacts() == 0;
    ConvexResult result(&first.wrapper, &second.wrapper);
    cir_bullet_run_algorithm(world, first.wrapper, second.wrapper, manifold, result);

    if (was_apart && manifold.getNumContacts() > 0 &&
        gains_by_rocking(*first.wrapper.m_shape, *second.wrapper.m_shape)) {
        rock(world, first, second, manifold);
    }
}

struct Impact : btCollisionWorld::ConvexResultCallback {
    btVector3 motion;
    float tolerance;

    Impact(const btVector3 &whole_motion, float least_depth)
        : motion(whole_motion), tolerance(least_depth)
    {
    }

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &hit, bool is_in_world) override
    {
        const btMatrix3x3 &basis = hit.m_hitCollisionObject->getWorldTransform().getBasis();
        const btVector3 normal = is_in_world ? hit.m_hitNormalLocal : basis * hit.m_hitNormalLocal;
        if (-motion.dot(normal) * (1 - hit.m_hitFraction) > tolerance) {
            m_closestHitFraction = btMin(m_closestHitFraction, hit.m_hitFraction);
        }
        return m_closestHitFraction;
    }
};

void load_points(const CirManifold &from, btPersistentManifold &to)
{
    to.setNumContacts(static_cast<int>(from.count));
    for (int i = 0; i < to.getNumContacts(); i++) {
        const CirContactPoint &point = from.points[i];
        to.getContactPoint(i) = {to_bullet(point.on_first), to_bullet(point.on_second),
                                 to_bullet(point.normal), point.distance};
        to.getContactPoint(i).m_appliedImpulse = point.impulse;
        to.getContactPoint(i).m_appliedImpulseLateral1 = point.friction.x;
        to.getContactPoint(i).m_appliedImpulseLateral2 = point.friction.y;
    }
}

// Degenerate shapes can give points that are not numbers, which must stay out of the state.
void store_points(const btPersistentManifold &from, CirManifold &to)
{
    to = {};
    for (int i = 0; i < from.getNumContacts(); i++) {
        const btManifoldPoint &point = from.getContactPoint(i);
        if (std::isfinite(point.m_distance1)) {
            to.points[to.count++] = {
                from_bullet(point.m_localPointA),
                from_bullet(point.m_localPointB),
                from_bullet(point.m_normalWorldOnB),
                point.m_distance1,
                point.m_appliedImpulse,
                {{point.m_appliedImpulseLateral1, point.m_appliedImpulseLateral2}}};
        }
    }
}

} // namespace

void cir_bullet_run_algorithm(const CirBulletWorld &world, const btCollisionObjectWrapper &first,
                              const btCollisionObjectWrapper &second,
                              btPersistentManifold &manifold, btManifoldResult &result)
{
    Lender lender(world, manifold);
    btCollisionAlgorithm *algorithm =
        lender.findAlgorithm(&first, &second, nullptr, BT_CONTACT_POINT_ALGORITHMS);
    algorithm->processCollision(&first, &second, btDispatcherInfo(), &result);
    algorithm->~btCollisionAlgorithm();
}

void cir_bullet_collide(const CirBulletWorld *world, const CirPlacedShape *first,
                        const CirPlacedShape *second, float reach, CirManifold *manifold)
{
    if (to_bullet(first->shape)->getShapeType() == BOX_SHAPE_PROXYTYPE &&
        to_bullet(second->shape)->getShapeType() == BOX_SHAPE_PROXYTYPE) {
        cir_bullet_collide_boxes(*first, *second, reach, *manifold);
        return;
    }

    const Subject one(*first);
    const Subject other(*second);
    btPersistentManifold points(&one.object, &other.object, 0, reach, BT_LARGE_FLOAT);
    load_points(*manifold, points);

    // Points that no longer hold go first, or they would crowd out the new ones.
    points.refreshContactPoints(one.object.getWorldTransform(), other.object.getWorldTransform());

    if (to_bullet(second->shape)->isConvex()) {
        collide_convex(*world, one, other, points);
    } else {
        // The points that have slid away go first, or they would crowd out the new ones.
        points.refreshContactPoints(one.object.getWorldTransform(),
                                    other.object.getWorldTransform());
        CirSmoothResult result(&one.wrapper, &other.wrapper);
        cir_bullet_run_algorithm(*world, one.wrapper, other.wrapper, points, result);
    }
    store_points(points, *manifold);
}

float cir_bullet_time_of_impact(const CirPlacedShape *first, CirVec3 motion,
                                const CirPlacedShape *second, float depth, float tolerance)
{
    const btTransform from = to_bullet(first->matrix);
    const btTransform to(from.getBasis(), from.getOrigin() + to_bullet(motion));
    const Subject target(*second);

    Impact impact(to_bullet(motion), tolerance);
    const auto *shape = static_cast<const btConvexShape *>(to_bullet(first->shape));
    btCollisionWorld::objectQuerySingleInternal(shape, from, to, &target.wrapper, impact, depth);
    return impact.m_closestHitFraction;
}
