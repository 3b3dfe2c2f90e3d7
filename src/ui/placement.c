#include "ui/placement.h"

#include <math.h>

// What rounding leaves of the sine or cosine of some quarter turns.
#define NEARLY_ZERO 1e-6f

static CirVec2 along_axes(const CirCanvasTransform *transform, CirVec2 vector)
{
    return (CirVec2){{vector.x * transform->right.x + vector.y * transform->down.x,
                      vector.x * transform->right.y + vector.y * transform->down.y}};
}

CirCanvasTransform cir_canvas_transform_join(const CirCanvasTransform *outer,
                                             const CirCanvasTransform *inner)
{
    const CirVec2 offset = along_axes(outer, inner->origin);
    return (CirCanvasTransform){
        .origin = {{outer->origin.x + offset.x, outer->origin.y + offset.y}},
        .right = along_axes(outer, inner->right),
        .down = along_axes(outer, inner->down),
    };
}

static float snap(float value)
{
    return fabsf(value) < NEARLY_ZERO ? 0 : value;
}

CirCanvasTransform cir_canvas_transform_turn(float angle)
{
    const float cosine = angle == 0 ? 1 : snap(cosf(angle));
    const float sine = angle == 0 ? 0 : snap(sinf(angle));
    return (CirCanvasTransform){.right = {{cosine, sine}}, .down = {{-sine, cosine}}};
}

bool cir_canvas_transform_only_moves(const CirCanvasTransform *transform)
{
    return transform->right.x == 1 && transform->right.y == 0 && transform->down.x == 0 &&
           transform->down.y == 1;
}

static CirVec3 on_plane(const CirCanvasPlane *plane, CirVec2 vector)
{
    CirVec3 result;
    for (int axis = 0; axis < 3; axis++) {
        result.raw[axis] = vector.x * plane->right.raw[axis] + vector.y * plane->down.raw[axis];
    }
    return result;
}

static void place_on_plane(CirCanvasQuad *quad, const CirCanvasPlane *plane,
                           const CirCanvasTransform *transform)
{
    const CirVec3 offset = on_plane(plane, transform->origin);
    quad->flags |= plane->flags;
    quad->clip = CIR_CANVAS_NO_CLIP;
    quad->right = on_plane(plane, transform->right);
    quad->down = on_plane(plane, transform->down);
    quad->anchor = plane->origin;

    if ((plane->flags & CIR_QUAD_FACES_EYE) != 0) {
        quad->eye_offset = (CirVec2){{offset.x, offset.y}};
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        quad->anchor.raw[axis] += offset.raw[axis];
    }
}

// By its bounding box, which is cheap, and errs towards drawing.
static bool reaches_clip(const CirCanvasQuad *quad, const CirCanvasTransform *transform)
{
    const CirVec4 extent = quad->extent;
    const CirVec2 middle = {{(extent.x + extent.z) / 2, (extent.y + extent.w) / 2}};
    const CirVec2 offset = along_axes(transform, middle);
    const float across = fabsf(extent.z - extent.x) / 2 + quad->softness;
    const float down = fabsf(extent.w - extent.y) / 2 + quad->softness;

    const float x = transform->origin.x + offset.x;
    const float y = transform->origin.y + offset.y;
    const float reach_x = across * fabsf(transform->right.x) + down * fabsf(transform->down.x) + 1;
    const float reach_y = across * fabsf(transform->right.y) + down * fabsf(transform->down.y) + 1;
    return x + reach_x > (float)quad->clip.left && x - reach_x < (float)quad->clip.right &&
           y + reach_y > (float)quad->clip.top && y - reach_y < (float)quad->clip.bottom;
}

void cir_canvas_tint_quad(CirCanvasQuad *quad, const CirCanvasPen *pen)
{
    for (int channel = 0; channel < 4; channel++) {
        quad->color.raw[channel] *= pen->tint.raw[channel];
        quad->second_color.raw[channel] *= pen->tint.raw[channel];
    }
    quad->flags |= pen->is_pixelated ? CIR_QUAD_PIXELATED : 0;
    quad->flags |= pen->is_additive ? CIR_QUAD_ADDITIVE : 0;
}

bool cir_canvas_place_quad(CirCanvasQuad *quad, const CirCanvasPen *pen,
                           const CirCanvasTransform *transform)
{
    cir_canvas_tint_quad(quad, pen);
    quad->flags |= CIR_QUAD_TRANSFORMED;

    const float area =
        transform->right.x * transform->down.y - transform->right.y * transform->down.x;
    if (area == 0 || !isfinite(area + transform->origin.x + transform->origin.y)) {
        return false;
    }
    if (pen->plane.flags != 0) {
        place_on_plane(quad, &pen->plane, transform);
        return true;
    }

    quad->clip = pen->clip;
    quad->anchor = (CirVec3){{transform->origin.x, transform->origin.y}};
    quad->right = (CirVec3){{transform->right.x, transform->right.y}};
    quad->down = (CirVec3){{transform->down.x, transform->down.y}};
    return reaches_clip(quad, transform);
}
