// Bullet's memory, its simple shapes, and their measures.
#include "physics/bullet/world.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>

extern "C" {
#include "cirrate/physics.h"
}

namespace
{

CirHeap bullet_heap;

// Bullet never checks for NULL, so this is a clearer end than the crash that would follow.
void *allocate(size_t size, int /* alignment, which is at most the heap's 16 */)
{
    void *memory = cir_heap_resize(&bullet_heap, nullptr, size);
    if (memory == nullptr) {
        std::fputs("cirrate: error: out of memory in physics\n", stderr);
        std::abort();
    }
    return memory;
}

void release(void *memory)
{
    cir_heap_free(&bullet_heap, memory);
}

template <class Shape, class... Arguments>
CirBulletShape *build(CirShapeRoom *room, Arguments... arguments)
{
    static_assert(sizeof(Shape) <= sizeof room->bytes);
    return from_bullet(new (room->bytes) Shape(arguments...));
}

// Its own margin is ten times as wide, and then the corners are not where the faces have them.
template <class Shape> CirBulletShape *build_sharp(CirShapeRoom *room, const btVector3 &half)
{
    CirBulletShape *built = build<Shape>(room, half);
    auto *shape = reinterpret_cast<Shape *>(built);
    shape->setMargin(btMin(shape->getMargin(), CIR_CORNER_RADIUS));
    return built;
}

} // namespace

CirHeap *cir_bullet_heap(void)
{
    [[maybe_unused]] static const bool is_set =
        (btAlignedAllocSetCustomAligned(allocate, release), true);
    return &bullet_heap;
}

CirBulletShape *cir_bullet_simple_shape(CirShapeRoom *room, uint32_t kind, CirVec3 size)
{
    const btVector3 half = to_bullet(size).absolute() / 2;
    const float radius = btMax(half.x(), half.z());
    switch (kind) {
    case CIR_SHAPE_SPHERE:
        return build<btSphereShape>(room, btMax(radius, half.y()));
    case CIR_SHAPE_CAPSULE:
        return build<btCapsuleShape>(room, radius, 2 * btMax(half.y() - radius, 0.0F));
    case CIR_SHAPE_CYLINDER:
        return build_sharp<btCylinderShape>(room, btVector3(radius, half.y(), radius));
    default:
        return build_sharp<btBoxShape>(room, half);
    }
}

CirBounds cir_bullet_shape_bounds(const CirPlacedShape *placed)
{
    btVector3 min;
    btVector3 max;
    to_bullet(placed->shape)->getAabb(to_bullet(placed->matrix), min, max);
    return {from_bullet(min), from_bullet(max)};
}

void cir_bullet_principal_axes(const CirVec3 rows[3], CirQuat *axes, CirVec3 *moments)
{
    btMatrix3x3 tensor(to_bullet(rows[0]), to_bullet(rows[1]), to_bullet(rows[2]));
    btMatrix3x3 basis;
    tensor.diagonalize(basis, 1e-5F, 20);

    btQuaternion rotation;
    basis.getRotation(rotation);
    *axes = from_bullet(rotation.normalized());
    *moments = {{tensor[0][0], tensor[1][1], tensor[2][2]}};
}
