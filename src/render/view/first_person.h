// render/view/first_person.h: the projection that puts a camera's own meshes in front of all else.
//
// They are drawn in whatever passes their materials have, with their depths pressed into the start
// of the depth target's range. So no layer is theirs alone, and a pass that works from the depth
// target lights them as if they were on the near plane. core/shaders/frame.glsl knows that range.
#pragma once

#include "render/view/camera.h"

typedef struct CirProjections {
    CirVec4 projection[4];
    CirVec4 view_projection[4];
} CirProjections;

// `values` are the view's, with any shift that it has been given.
CirProjections cir_first_person_projections(const CirViewValues *values, const CirCamera *camera);

// So doing it twice puts the view's own back.
void cir_projections_exchange(CirProjections *projections, CirViewValues *values);
