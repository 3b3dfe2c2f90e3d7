// Bullet starts each step from the last one's impulses along the normals, but from no friction. A
// few passes then cannot find all of it again, so piles and loaded planks creep and never sleep.
#include "physics/bullet/world.hpp"

namespace
{

// Each contact row has this many friction rows, from its `m_frictionIndex` on.
constexpr int FRICTION_ROWS = 2;

constexpr float RESTING_SPEED = 0.04F; // In metres a second.

// With all of it kept, a stack that the solver has too few passes for sways and never sleeps. The
// price is that such a stack creeps down a slope until it does sleep, at a few millimetres a
// second.
constexpr float KEPT_SHARE = 0.8F;

btVector3 friction_in_world(const CirContactPoint &point)
{
    btVector3 along;
    btVector3 across;
    btPlaneSpace1(to_bullet(point.normal), along, across);
    return along * point.friction.x + across * point.friction.y;
}

// Between bodies that tumble over each other, the last step says little about this one.
bool is_resting(const btPersistentManifold &manifold)
{
    const btVector3 &first = btRigidBody::upcast(manifold.getBody0())->getLinearVelocity();
    const btVector3 &second = btRigidBody::upcast(manifold.getBody1())->getLinearVelocity();
    return first.distance2(second) < RESTING_SPEED * RESTING_SPEED;
}

btVector3 spin_of(const btSolverBody &body)
{
    return body.m_angularVelocity + body.m_externalTorqueImpulse + body.m_deltaAngularVelocity;
}

btVector3 spin_from(const btSolverBody &body, const btVector3 &impulse)
{
    if (body.m_originalBody == nullptr) {
        return {0, 0, 0};
    }
    const btVector3 &freedom = body.m_angularFactor;
    return body.m_originalBody->getInvInertiaTensorWorld() * (impulse * freedom) * freedom;
}

} // namespace

CirVec2 cir_bullet_solved_friction(const btManifoldPoint &point)
{
    btVector3 along;
    btVector3 across;
    btPlaneSpace1(point.m_normalWorldOnB, along, across);
    const btVector3 friction = point.m_lateralFrictionDir1 * point.m_appliedImpulseLateral1 +
                               point.m_lateralFrictionDir2 * point.m_appliedImpulseLateral2;
    return {{friction.dot(along), friction.dot(across)}};
}

void CirBulletSolver::set_impulse(btSolverConstraint &row, btScalar impulse)
{
    btSolverBody &first = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody &second = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    const btScalar change = impulse - row.m_appliedImpulse;
    first.internalApplyImpulse(row.m_contactNormal1 * first.internalGetInvMass(),
                               row.m_angularComponentA, change);
    second.internalApplyImpulse(row.m_contactNormal2 * second.internalGetInvMass(),
                                row.m_angularComponentB, change);
    row.m_appliedImpulse = impulse;
}

void CirBulletSolver::warm_friction(int first_row)
{
    for (int i = first_row; i < m_tmpSolverContactConstraintPool.size(); i++) {
        const btSolverConstraint &row = m_tmpSolverContactConstraintPool[i];
        const auto *point = static_cast<const btManifoldPoint *>(row.m_originalContactPoint);
        const auto *kept = static_cast<const CirContactPoint *>(point->m_userPersistentData);
        if (kept->impulse > 0) {
            const btVector3 friction = friction_in_world(*kept) * KEPT_SHARE;
            auto *rows = &m_tmpSolverContactFrictionConstraintPool[row.m_frictionIndex];
            set_impulse(rows[0], friction.dot(point->m_lateralFrictionDir1));
            set_impulse(rows[1], friction.dot(point->m_lateralFrictionDir2));
        }
    }
}

void CirBulletSolver::convertContacts(btPersistentManifold **manifolds, int count,
                                      const btContactSolverInfo &info)
{
    // Bullet has just chosen its own, if this is the first problem.
    setConstraintRowSolverGeneric(cir_bullet_solve_row);
    setConstraintRowSolverLowerLimit(cir_bullet_solve_row);

    restart(rollers, 0);
    for (int i = 0; i < count; i++) {
        const int first_row = m_tmpSolverContactConstraintPool.size();
        convertContact(manifolds[i], info);
        if (is_resting(*manifolds[i])) {
            warm_friction(first_row);
        }

        const int end_row = m_tmpSolverContactConstraintPool.size();
        const float rolling_friction = rolling_frictions[manifolds[i]->m_index1a];
        if (rolling_friction > 0 && end_row > first_row) {
            rollers.push_back({{0, 0, 0}, rolling_friction, first_row, end_row});
        }
    }
}

// A torque of up to the friction times the load. Bullet's own is capped as if the load were an
// impulse of 1, so heavy things would roll for ever, and it is stronger along a diagonal.
void CirBulletSolver::resist_rolling(Roller &roller)
{
    const btSolverConstraint &row = m_tmpSolverContactConstraintPool[roller.first_row];
    btSolverBody &first = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody &second = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    btScalar most = 0;
    for (int i = roller.first_row; i < roller.end_row; i++) {
        most += roller.friction * m_tmpSolverContactConstraintPool[i].m_appliedImpulse;
    }

    const btVector3 spin = spin_of(first) - spin_of(second);
    const btScalar response = spin.dot(spin_from(first, spin) + spin_from(second, spin));
    btVector3 impulse = roller.impulse;
    if (response > 0) {
        impulse -= spin * (spin.length2() / response);
    }
    if (impulse.length() > most) {
        impulse *= most / impulse.length();
    }

    first.m_deltaAngularVelocity += spin_from(first, impulse - roller.impulse);
    second.m_deltaAngularVelocity -= spin_from(second, impulse - roller.impulse);
    roller.impulse = impulse;
}

// Bullet skips the friction of a point with no load, which would leave it with what it started
// from.
btScalar CirBulletSolver::solveSingleIteration(int iteration, btCollisionObject **bodies,
                                               int body_count, btPersistentManifold **manifolds,
                                               int manifold_count, btTypedConstraint **constraints,
                                               int constraint_count,
                                               const btContactSolverInfo &info,
                                               btIDebugDraw *drawer)
{
    for (int i = 0; i < rollers.size(); i++) {
        resist_rolling(rollers[i]);
    }
    const btScalar residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
        iteration, bodies, body_count, manifolds, manifold_count, constraints, constraint_count,
        info, drawer);

    // Every third pass is often enough.
    for (int i = 0; iteration % 3 == 0 && i < m_tmpSolverContactConstraintPool.size(); i++) {
        const btSolverConstraint &row = m_tmpSolverContactConstraintPool[i];
        for (int j = 0; row.m_appliedImpulse <= 0 && j < FRICTION_ROWS; j++) {
            auto &friction = m_tmpSolverContactFrictionConstraintPool[row.m_frictionIndex + j];
            if (friction.m_appliedImpulse != 0) {
                set_impulse(friction, 0);
            }
        }
    }
    return iteration + 1 < least_passes ? BT_LARGE_FLOAT : residual;
}
