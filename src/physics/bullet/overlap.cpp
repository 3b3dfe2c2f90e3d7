#include "physics/bullet/overlap.h"

#include "physics/bullet/support_shape.hpp"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

namespace
{

// Rounds both shapes off, so that those which are flat or only touch still overlap in a volume.
constexpr float margin = 0.002F;

class CallbackShape : public SupportShape
{
  public:
    CallbackShape(CirSupport *callback, const void *context, uint32_t index)
        : SupportShape(margin), support(callback), user(context), which(index)
    {
    }

    btVector3 localGetSupportingVertexWithoutMargin(const btVector3 &direction) const override
    {
        return to_bullet(support(user, which, from_bullet(direction)));
    }

  private:
    CirSupport *support;
    const void *user;
    uint32_t which;
};

} // namespace

bool cir_bullet_way_out(CirSupport *support, const void *user, CirVec3 *direction)
{
    const CallbackShape first(support, user, 0);
    const CallbackShape second(support, user, 1);
    const btTransform &identity = btTransform::getIdentity();

    btGjkEpaSolver2::sResults results;
    if (!btGjkEpaSolver2::Penetration(&first, identity, &second, identity, btVector3(0, 1, 0),
                                      results, true)) {
        return false;
    }
    *direction = from_bullet(results.normal);
    return true;
}
