// physics/bullet/cooked.hpp: takes the bumps out of contacts with a mesh or a height field.
#pragma once

#include "physics/bullet/cooked.h"
#include "physics/bullet/world.hpp"

const CirCookedInstance &cir_bullet_instance_of(const btCollisionShape &triangles);

// The first shape is convex, and the second is one of those.
class CirSmoothResult : public btManifoldResult
{
  public:
    using btManifoldResult::btManifoldResult;

    void addContactPoint(const btVector3 &normal, const btVector3 &point, float depth) override;

  private:
    void add_corners(const btVector3 &normal);
};
