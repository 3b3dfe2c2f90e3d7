// Solves each group of bodies that act on each other alone, so that one which needs many passes
// costs the rest nothing.
#include "physics/bullet/world.hpp"

namespace
{

// A stack sways, and a heavy body squeezes out a light one, until the solver has converged. So
// while there is little to solve, it goes on until no pass changes a speed by more than this.
constexpr float SOLVED_SPEED = 1e-4F;

// A low heap seldom gets there, and does not sway. So this is enough where no body is pressed by
// more than a few times its weight, which is given as an acceleration.
constexpr float LIGHTLY_LOADED_SPEED = 2e-3F;
constexpr float LIGHT_LOAD = 30;

// And among bodies that rub or strike each other, so is this share of the speed at which they do.
constexpr float SHARE_OF_SLIP = 0.03F;

// The most passes, and the most visits to contacts and joints, for each of `iterations`.
constexpr int MOST_PASSES = 30;
constexpr int MOST_VISITS = 500;

// Some neighbours in one of the world's lists.
template <class Item> struct Run {
    Item **items;
    int count;
};

struct Island {
    Run<btCollisionObject> bodies;
    Run<btPersistentManifold> manifolds;
    Run<btTypedConstraint> constraints;
};

int affordable_passes(const CirBulletWorld &world, int iterations)
{
    const int visits_in_pass = btMax(world.manifolds.size() + world.constraints.size(), 1);
    return btMin(MOST_VISITS * iterations / visits_in_pass, MOST_PASSES * iterations);
}

// A body that cannot be moved has the tag -1, and joins nothing.
int island_of(const btCollisionObject *body)
{
    return body->getIslandTag();
}

int island_of(const btPersistentManifold *manifold)
{
    return btMax(island_of(manifold->getBody0()), island_of(manifold->getBody1()));
}

int island_of(const btTypedConstraint *constraint)
{
    return btMax(island_of(&constraint->getRigidBodyA()), island_of(&constraint->getRigidBodyB()));
}

void join(btUnionFind &sets, const btCollisionObject *one, const btCollisionObject *other)
{
    if (island_of(one) >= 0 && island_of(other) >= 0) {
        sets.unite(island_of(one), island_of(other));
    }
}

void tag_islands(CirBulletWorld &world)
{
    world.sets.reset(world.bodies.size());
    for (int i = 0; i < world.bodies.size(); i++) {
        world.bodies[i].setIslandTag(world.bodies[i].getInvMass() > 0 ? i : -1);
    }

    for (int i = 0; i < world.manifolds.size(); i++) {
        join(world.sets, world.manifolds[i].getBody0(), world.manifolds[i].getBody1());
    }
    for (int i = 0; i < world.constraints.size(); i++) {
        const btTypedConstraint *constraint = world.constraints[i];
        join(world.sets, &constraint->getRigidBodyA(), &constraint->getRigidBodyB());
    }

    for (int i = 0; i < world.bodies.size(); i++) {
        if (island_of(&world.bodies[i]) >= 0) {
            world.bodies[i].setIslandTag(world.sets.find(i));
        }
    }
}

template <class Item> Run<Item> all_of(btAlignedObjectArray<Item *> &list)
{
    return {list.size() > 0 ? &list[0] : nullptr, list.size()};
}

// Those of one island keep their order, which the result depends on. std::stable_sort allocates.
template <class Item> void sort_by_island(CirBulletWorld &world, Run<Item> run)
{
    restart(world.ranks, run.count);
    for (int i = 0; i < run.count; i++) {
        world.ranks.push_back({island_of(run.items[i]), i, run.items[i]});
    }

    using Rank = CirBulletWorld::Rank;
    world.ranks.quickSort([](const Rank &left, const Rank &right) {
        return left.island != right.island ? left.island < right.island : left.place < right.place;
    });
    for (int i = 0; i < run.count; i++) {
        run.items[i] = static_cast<Item *>(world.ranks[i].item);
    }
}

// Takes those of an island off the front.
template <class Item> Run<Item> take(Run<Item> &rest, int island)
{
    Run<Item> taken = {rest.items, 0};
    for (; rest.count > 0 && island_of(*rest.items) == island; rest.items++, rest.count--) {
        taken.count++;
    }
    return taken;
}

btVector3 velocity_at(const btCollisionObject *object, const btVector3 &point)
{
    const btRigidBody *body = btRigidBody::upcast(object);
    return body->getVelocityInLocalPoint(point - body->getCenterOfMassPosition());
}

float fastest_slip(const btPersistentManifold &manifold)
{
    float fastest_squared = 0;
    for (int i = 0; i < manifold.getNumContacts(); i++) {
        const btVector3 &point = manifold.getContactPoint(i).m_positionWorldOnB;
        const btVector3 slip =
            velocity_at(manifold.getBody0(), point) - velocity_at(manifold.getBody1(), point);
        fastest_squared = btMax(fastest_squared, slip.length2());
    }
    return btSqrt(fastest_squared);
}

// The speed that the last step's impulses would give to the lighter body.
float load_of(const btPersistentManifold &manifold)
{
    float impulse = 0;
    for (int i = 0; i < manifold.getNumContacts(); i++) {
        impulse += manifold.getContactPoint(i).m_appliedImpulse;
    }
    return impulse * btMax(btRigidBody::upcast(manifold.getBody0())->getInvMass(),
                           btRigidBody::upcast(manifold.getBody1())->getInvMass());
}

float solved_speed(const Island &island, float seconds)
{
    // A chain stretches however fast it swings.
    if (island.constraints.count > 0) {
        return SOLVED_SPEED;
    }

    float slip = 0;
    float load = LIGHT_LOAD;
    for (int i = 0; i < island.manifolds.count; i++) {
        slip = btMax(slip, fastest_slip(*island.manifolds.items[i]));
        load = btMax(load, load_of(*island.manifolds.items[i]) / seconds);
    }

    const float ease = LIGHT_LOAD / load;
    const float at_rest = btMax(SOLVED_SPEED, LIGHTLY_LOADED_SPEED * ease * ease);
    return btMax(at_rest, SHARE_OF_SLIP * slip);
}

void solve(CirBulletWorld &world, const Island &island, btContactSolverInfo info, int iterations,
           float speed)
{
    // Joints spend the first pass on the last step's impulses.
    world.solver.least_passes = iterations + (island.constraints.count > 0 ? 1 : 0);
    info.m_numIterations = btMax(world.solver.least_passes, affordable_passes(world, iterations));
    info.m_leastSquaresResidualThreshold = speed * speed;

    world.solver.solveGroup(island.bodies.items, island.bodies.count, island.manifolds.items,
                            island.manifolds.count, island.constraints.items,
                            island.constraints.count, info, nullptr, nullptr);
}

} // namespace

void cir_bullet_solve_islands(CirBulletWorld &world, const btContactSolverInfo &info,
                              int iterations)
{
    Island rest = {all_of(world.body_list), all_of(world.manifold_list), all_of(world.constraints)};
    if (affordable_passes(world, iterations) <= iterations) {
        solve(world, rest, info, iterations, SOLVED_SPEED);
        return;
    }

    tag_islands(world);
    sort_by_island(world, rest.bodies);
    sort_by_island(world, rest.manifolds);
    sort_by_island(world, rest.constraints);

    while (rest.bodies.count > 0) {
        const int tag = island_of(*rest.bodies.items);
        const Island island = {take(rest.bodies, tag), take(rest.manifolds, tag),
                               take(rest.constraints, tag)};
        solve(world, island, info, iterations, solved_speed(island, info.m_timeStep));
    }
}
