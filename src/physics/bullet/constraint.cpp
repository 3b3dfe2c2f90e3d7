#include "physics/bullet/constraint.h"

#include "physics/bullet/world.hpp"

#include <new>

namespace
{

CirVelocity velocity_of(const btSolverBody &body)
{
    return {
        from_bullet(body.m_linearVelocity + body.m_externalForceImpulse +
                    body.m_deltaLinearVelocity),
        from_bullet(body.m_angularVelocity + body.m_externalTorqueImpulse +
                    body.m_deltaAngularVelocity),
    };
}

void add_change(btSolverBody &body, const CirVelocity &change)
{
    body.m_deltaLinearVelocity += to_bullet(change.linear);
    body.m_deltaAngularVelocity += to_bullet(change.angular);
}

class CallingConstraint final : public btTypedConstraint
{
  public:
    CallingConstraint(CirBulletBody *const bodies[2], CirConstraintSolve *own_solve, void *own_user)
        : btTypedConstraint(MAX_CONSTRAINT_TYPE, *to_bullet(bodies[0]), *to_bullet(bodies[1])),
          solve(own_solve), user(own_user)
    {
    }

    // For all its name, this is the solver's one call to a constraint in each iteration.
    void solveConstraintObsolete(btSolverBody &first, btSolverBody &second, btScalar) override
    {
        const CirVelocity velocities[2] = {velocity_of(first), velocity_of(second)};
        CirVelocity changes[2] = {};
        solve(user, velocities, changes);

        add_change(first, changes[0]);
        add_change(second, changes[1]);
    }

    void getInfo1(btConstraintInfo1 *info) override
    {
        *info = {};
    }

    void getInfo2(btConstraintInfo2 *) override
    {
    }

    void setParam(int, btScalar, int) override
    {
    }

    btScalar getParam(int, int) const override
    {
        return 0;
    }

  private:
    CirConstraintSolve *solve;
    void *user;
};

} // namespace

CirBulletConstraint *cir_bullet_constraint(CirConstraintRoom *room, CirBulletBody *const bodies[2],
                                           CirConstraintSolve *solve, void *user)
{
    static_assert(sizeof(CallingConstraint) <= sizeof room->bytes, "the room is too small");
    return from_bullet(new (room->bytes) CallingConstraint(bodies, solve, user));
}
