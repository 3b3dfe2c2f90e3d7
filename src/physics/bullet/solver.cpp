// Puts one step's bodies, contacts and constraints to Bullet's solver.
#include "physics/bullet/world.hpp"

#include <cmath>
#include <new>

namespace
{

float inverse(float value)
{
    return value > 0 ? 1 / value : 0;
}

bool is_pinned(const CirMotion *motion)
{
    return motion->inverse_mass > 0 && to_bullet(motion->linear_freedom).isZero();
}

// Bullet drops a contact unless one of its bodies can change place, although it may still turn. So
// a pinned body is left a freedom that is too small to matter.
btVector3 linear_factor(const CirMotion *motion)
{
    return is_pinned(motion) ? btVector3(1e-6F / motion->inverse_mass, 0, 0)
                             : to_bullet(motion->linear_freedom);
}

void keep_impulses(const btManifoldPoint &solved)
{
    auto *point = static_cast<CirContactPoint *>(solved.m_userPersistentData);
    const CirVec2 friction = cir_bullet_solved_friction(solved);
    const bool is_loaded = solved.m_appliedImpulse > 0 &&
                           std::isfinite(solved.m_appliedImpulse + friction.x + friction.y);
    point->impulse = is_loaded ? solved.m_appliedImpulse : 0;
    point->friction = is_loaded ? friction : CirVec2{};
}

} // namespace

CirBulletWorld::CirBulletWorld(CirHeap *own_heap) : heap(own_heap), fixed_body(0, nullptr, nullptr)
{
}

CirBulletWorld *cir_bullet_world_create(CirHeap *heap)
{
    cir_bullet_heap();
    void *memory = cir_heap_allocate(heap, sizeof(CirBulletWorld));
    return memory == nullptr ? nullptr : new (memory) CirBulletWorld(heap);
}

void cir_bullet_world_destroy(CirBulletWorld *world)
{
    if (world != nullptr) {
        CirHeap *heap = world->heap;
        world->~CirBulletWorld();
        cir_heap_free(heap, world);
    }
}

void cir_bullet_solver_begin(CirBulletWorld *world, uint32_t body_count, uint32_t contact_count)
{
    restart(world->bodies, body_count);
    restart(world->body_list, body_count);
    restart(world->manifolds, contact_count);
    restart(world->manifold_list, contact_count);
    restart(world->constraints, 0);
    restart(world->solver.rolling_frictions, contact_count);
}

CirBulletBody *cir_bullet_solver_add_body(CirBulletWorld *world, const CirMotion *motion)
{
    const CirVec3 &inertia = motion->inverse_inertia;
    btRigidBody::btRigidBodyConstructionInfo info(
        inverse(motion->inverse_mass), nullptr, nullptr,
        {inverse(inertia.x), inverse(inertia.y), inverse(inertia.z)});
    info.m_startWorldTransform = to_bullet(motion->center);

    auto *body = new (&world->bodies.expandNonInitializing()) btRigidBody(info);
    if (motion->inverse_mass == 0) {
        body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    body->setLinearFactor(linear_factor(motion));
    body->setAngularFactor(to_bullet(motion->angular_freedom));
    body->setLinearVelocity(to_bullet(motion->velocity));
    body->setAngularVelocity(to_bullet(motion->angular_velocity));
    body->applyCentralForce(to_bullet(motion->force));

    world->body_list.push_back(body);
    return from_bullet(body);
}

CirBulletBody *cir_bullet_fixed_body(CirBulletWorld *world)
{
    return from_bullet(&world->fixed_body);
}

void cir_bullet_solver_add_contact(CirBulletWorld *world, const CirSolverContact *contact)
{
    auto *manifold = new (&world->manifolds.expandNonInitializing()) btPersistentManifold(
        to_bullet(contact->bodies[0]), to_bullet(contact->bodies[1]), 0, 0, BT_LARGE_FLOAT);

    manifold->setNumContacts(static_cast<int>(contact->manifold->count));
    for (int i = 0; i < manifold->getNumContacts(); i++) {
        CirContactPoint &from = contact->manifold->points[i];
        btManifoldPoint &point = manifold->getContactPoint(i);
        point.m_positionWorldOnA = to_bullet(contact->positions[i][0]);
        point.m_positionWorldOnB = to_bullet(contact->positions[i][1]);
        point.m_normalWorldOnB = to_bullet(from.normal);
        point.m_distance1 = contact->distances[i];
        point.m_appliedImpulse = from.impulse;
        point.m_userPersistentData = &from;
        point.m_combinedFriction = contact->grip.friction;
        point.m_combinedRestitution = contact->grip.bounce;
        point.m_combinedRollingFriction = 0; // The solver has its own.
        point.m_combinedSpinningFriction = 0;
    }

    manifold->m_index1a = world->manifold_list.size();
    world->manifold_list.push_back(manifold);
    world->solver.rolling_frictions.push_back(contact->grip.rolling_friction);
}

void cir_bullet_solver_add_constraint(CirBulletWorld *world, CirBulletConstraint *constraint)
{
    world->constraints.push_back(to_bullet(constraint));
}

void cir_bullet_solve(CirBulletWorld *world, float seconds, uint32_t iterations)
{
    btContactSolverInfo info;
    info.m_timeStep = seconds;
    info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    info.m_restitutionVelocityThreshold = CIR_BOUNCE_SPEED;

    // Overlaps are undone without adding speed, which makes it safe to start from the whole of the
    // last step's impulses. With Bullet's own settings, a stack of ten boxes sways and falls.
    info.m_splitImpulsePenetrationThreshold = 0;
    info.m_warmstartingFactor = 1;

    cir_bullet_solve_islands(*world, info, static_cast<int>(iterations));
    for (int i = 0; i < world->manifolds.size(); i++) {
        const btPersistentManifold &manifold = world->manifolds[i];
        for (int j = 0; j < manifold.getNumContacts(); j++) {
            keep_impulses(manifold.getContactPoint(j));
        }
    }
}

void cir_bullet_body_read(const CirBulletBody *body, CirMotion *motion)
{
    const auto *solved = reinterpret_cast<const btRigidBody *>(body);
    const btTransform &center = solved->getWorldTransform();
    motion->velocity = from_bullet(solved->getLinearVelocity());
    motion->angular_velocity = from_bullet(solved->getAngularVelocity());
    if (!is_pinned(motion)) {
        motion->center.position = from_bullet(center.getOrigin());
    }

    // The way back from a matrix rounds, which would slowly turn a body that nothing has turned.
    if (!(center.getBasis() == btMatrix3x3(to_bullet(motion->center.rotation)))) {
        motion->center.rotation = from_bullet(center.getRotation());
    }
}
