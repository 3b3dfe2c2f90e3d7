// The `bodies` workload in Bullet alone, as it ships. It writes measure.py's marks.
#include <btBulletDynamicsCommon.h>

#include <chrono>
#include <cstdio>
#include <deque>

namespace
{

constexpr int BODY_COUNT = 2000;
constexpr int TICK_COUNT = 300;

btDefaultCollisionConstructionInfo large_pools()
{
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 32768;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 32768;
    return info;
}

struct Pit {
    btBoxShape floor{btVector3(12, 1, 12)};
    btBoxShape side_wall{btVector3(1, 20, 12)};
    btBoxShape end_wall{btVector3(12, 20, 1)};
    btBoxShape cube{btVector3(0.5F, 0.5F, 0.5F)};
    std::deque<btRigidBody> bodies;

    btDefaultCollisionConfiguration configuration{large_pools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    void add(btCollisionShape &shape, float mass, const btVector3 &position, float angle)
    {
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape);
        shape.calculateLocalInertia(mass, info.m_localInertia);
        info.m_startWorldTransform = btTransform(btQuaternion(btVector3(1, 2, 3), angle), position);
        info.m_friction = btSqrt(0.5F); // Bullet multiplies those of two bodies.

        btRigidBody &body = bodies.emplace_back(info);
        if (mass > 0) {
            body.setActivationState(DISABLE_DEACTIVATION);
        }
        world.addRigidBody(&body);
    }

    void fill()
    {
        world.setGravity({0, -9.8F, 0});
        add(floor, 0, {0, -1, 0}, 0);
        for (const float side : {-11.0F, 11.0F}) {
            add(side_wall, 0, {side, 20, 0}, 0);
            add(end_wall, 0, {0, 20, side}, 0);
        }
        for (int i = 0; i < BODY_COUNT; i++) {
            const int layer = i / 100 + 1;
            const int row = i / 10 % 10;
            add(cube, 1, btVector3(i % 10 - 4.5F, layer, row - 4.5F) * 1.8F, i);
        }
    }

    double mean_height() const
    {
        double sum = 0;
        for (const btRigidBody &body : bodies) {
            sum += body.isStaticObject() ? 0 : body.getWorldTransform().getOrigin().y();
        }
        return sum / BODY_COUNT;
    }
};

} // namespace

int main()
{
    Pit pit;
    pit.fill();

    std::fputs("@begin\n", stderr);
    const auto began = std::chrono::steady_clock::now();
    for (int tick = 0; tick < TICK_COUNT; tick++) {
        pit.world.stepSimulation(1 / 60.0F, 0);
    }

    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - began;
    std::fprintf(stderr, "@end steps=%d wall=%f\n", TICK_COUNT, time.count());
    std::fprintf(stderr, "@check %f\n", pit.mean_height());
}
