// physics/bullet/world.hpp: what the files of the shim share: conversions, and Bullet's parts.
#pragma once

#include "physics/bullet/shim.h"

#include <BulletCollision/CollisionDispatch/btUnionFind.h>
#include <btBulletDynamicsCommon.h>

inline btVector3 to_bullet(CirVec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

inline btQuaternion to_bullet(CirQuat rotation)
{
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline btTransform to_bullet(const CirFrame &frame)
{
    return btTransform(to_bullet(frame.rotation), to_bullet(frame.position));
}

inline btTransform to_bullet(const CirAffine &matrix)
{
    const CirVec4 *rows = matrix.rows;
    const btMatrix3x3 basis(rows[0].x, rows[0].y, rows[0].z, rows[1].x, rows[1].y, rows[1].z,
                            rows[2].x, rows[2].y, rows[2].z);
    return btTransform(basis, btVector3(rows[0].w, rows[1].w, rows[2].w));
}

inline const btCollisionShape *to_bullet(const CirBulletShape *shape)
{
    return reinterpret_cast<const btCollisionShape *>(shape);
}

inline btRigidBody *to_bullet(CirBulletBody *body)
{
    return reinterpret_cast<btRigidBody *>(body);
}

inline btTypedConstraint *to_bullet(CirBulletConstraint *constraint)
{
    return reinterpret_cast<btTypedConstraint *>(constraint);
}

inline CirVec3 from_bullet(const btVector3 &vector)
{
    return {{vector.x(), vector.y(), vector.z()}};
}

inline CirQuat from_bullet(const btQuaternion &rotation)
{
    return {{rotation.x(), rotation.y(), rotation.z(), rotation.w()}};
}

inline CirBulletShape *from_bullet(btCollisionShape *shape)
{
    return reinterpret_cast<CirBulletShape *>(shape);
}

inline CirBulletBody *from_bullet(btRigidBody *body)
{
    return reinterpret_cast<CirBulletBody *>(body);
}

inline CirBulletConstraint *from_bullet(btTypedConstraint *constraint)
{
    return reinterpret_cast<CirBulletConstraint *>(constraint);
}

// Empties an array, and makes sure that its items will not move while `count` are added.
template <class Item> void restart(btAlignedObjectArray<Item> &array, uint32_t count)
{
    while (array.size() > 0) {
        array.pop_back();
    }
    if (array.capacity() < static_cast<int>(count)) {
        array.reserve(static_cast<int>(count + count / 2));
    }
}

// Bullet's solver, starting from the last step's friction too. Each point's `m_userPersistentData`
// is its CirContactPoint.
class CirBulletSolver : public btSequentialImpulseConstraintSolver
{
  public:
    btAlignedObjectArray<float> rolling_frictions; // By each manifold's `m_index1a`.
    int least_passes = 0; // Before these it does not stop, however well its own rows are met.

  private:
    // A contact that resists turning.
    struct Roller {
        btVector3 impulse;
        float friction;
        int first_row;
        int end_row;
    };
    btAlignedObjectArray<Roller> rollers;

    void resist_rolling(Roller &roller);
    void warm_friction(int first_row);
    void set_impulse(btSolverConstraint &row, btScalar impulse);
    void convertContacts(btPersistentManifold **manifolds, int count,
                         const btContactSolverInfo &info) override;
    btScalar solveSingleIteration(int iteration, btCollisionObject **bodies, int body_count,
                                  btPersistentManifold **manifolds, int manifold_count,
                                  btTypedConstraint **constraints, int constraint_count,
                                  const btContactSolverInfo &info, btIDebugDraw *drawer) override;
};

// The `friction` of a CirContactPoint, from a point that has been solved.
CirVec2 cir_bullet_solved_friction(const btManifoldPoint &point);

// There is no btDynamicsWorld: its steps depend on history that cannot be saved.
struct CirBulletWorld {
    CirHeap *heap;
    CirBulletSolver solver;
    btRigidBody fixed_body;

    // The problem being solved.
    btAlignedObjectArray<btRigidBody> bodies;
    btAlignedObjectArray<btCollisionObject *> body_list;
    btAlignedObjectArray<btPersistentManifold> manifolds;
    btAlignedObjectArray<btPersistentManifold *> manifold_list;
    btAlignedObjectArray<btTypedConstraint *> constraints;

    // For sorting those lists by island.
    struct Rank {
        int island;
        int place;
        void *item;
    };
    btUnionFind sets;
    btAlignedObjectArray<Rank> ranks;

    explicit CirBulletWorld(CirHeap *own_heap);
};

// islands.cpp: solves the problem, and sets the passes and the threshold of `info` itself.
void cir_bullet_solve_islands(CirBulletWorld &world, const btContactSolverInfo &info,
                              int iterations);

// rows.cpp: makes one row's impulse right, and gives the change in speed along it.
btScalar cir_bullet_solve_row(btSolverBody &first, btSolverBody &second,
                              const btSolverConstraint &row);
