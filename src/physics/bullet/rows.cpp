// The solver's innermost step. Bullet's own works on one number at a time wherever it was built
// without SSE, as it is on Linux. This takes a vector at a time, and rounds alike on every machine.
#include "physics/bullet/world.hpp"

#include <cstring>

namespace
{

using Lanes = float __attribute__((vector_size(16)));
static_assert(sizeof(btVector3) == sizeof(Lanes), "Bullet is built with floats");

Lanes lanes(const btVector3 &vector)
{
    Lanes result;
    std::memcpy(&result, vector.m_floats, sizeof result);
    return result;
}

void add(btVector3 &vector, Lanes change)
{
    const Lanes sum = lanes(vector) + change;
    std::memcpy(vector.m_floats, &sum, sizeof sum);
}

// The three terms of the speed that a body has gained along a row.
Lanes speed_terms(const btSolverBody &body, const btVector3 &direction, const btVector3 &arm)
{
    return lanes(direction) * lanes(body.m_deltaLinearVelocity) +
           lanes(arm) * lanes(body.m_deltaAngularVelocity);
}

inline void push(btSolverBody &body, const btVector3 &direction, const btVector3 &turn,
                 float impulse)
{
    if (body.m_originalBody != nullptr) {
        const Lanes response = lanes(direction) * lanes(body.m_invMass);
        add(body.m_deltaLinearVelocity, response * lanes(body.m_linearFactor) * impulse);
        add(body.m_deltaAngularVelocity, lanes(turn) * lanes(body.m_angularFactor) * impulse);
    }
}

} // namespace

btScalar cir_bullet_solve_row(btSolverBody &first, btSolverBody &second,
                              const btSolverConstraint &row)
{
    const Lanes terms = speed_terms(first, row.m_contactNormal1, row.m_relpos1CrossNormal) +
                        speed_terms(second, row.m_contactNormal2, row.m_relpos2CrossNormal);
    const float speed = terms[0] + terms[1] + terms[2];

    const float before = row.m_appliedImpulse;
    const float wanted = before + (row.m_rhs - before * row.m_cfm - speed * row.m_jacDiagABInv);
    const float after = btMin(btMax(wanted, row.m_lowerLimit), row.m_upperLimit);
    row.m_appliedImpulse = after;

    const float change = after - before;
    push(first, row.m_contactNormal1, row.m_angularComponentA, change);
    push(second, row.m_contactNormal2, row.m_angularComponentB, change);
    return change / row.m_jacDiagABInv;
}
