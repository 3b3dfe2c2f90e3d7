#include "render/shadows/cascades.h"

#include <cglm/struct.h>

#define FADE_SHARE 0.15f // Of a cascade's depth.
#define SLACK 1.08f      // A box's width over its slice's.

// The dither of translucent casters repeats after this many texels, and must not crawl either.
#define SNAP_TEXELS 4.0f

// Rounds up to a number that has few significant bits, so that small changes do not change it.
static float round_up(float number, int bits)
{
    int exponent;
    const float fraction = frexpf(number, &exponent);
    return ldexpf(ceilf(ldexpf(fraction, bits)), exponent - bits);
}

// An orthographic camera may stand any way off, and sees all depths equally large. So its slices
// are equal, and go where the meshes are.
static void fit_to_scene(const CirCascadesDesc *desc, CirVec4 depth, float *start, float *span)
{
    const CirCamera *lens = &desc->camera->values;
    *span = fmaxf(desc->distance, 4 * lens->orthographic_height);
    *span = fminf(*span, (lens->far_distance - lens->near_distance) / (1 - FADE_SHARE));
    if (cir_bounds_is_empty(desc->scene)) {
        return;
    }

    const CirBox box = cir_box_around(&desc->scene, &CIR_AFFINE_IDENTITY);
    const float middle = cir_plane_distance(depth, box.center);
    const float reach = glms_vec3_dot(glms_vec3_abs(glms_vec3(depth)), box.half_size);
    if (isfinite(middle + reach)) {
        const float filled = fmaxf(2 * reach / (1 - FADE_SHARE), lens->orthographic_height);
        *start = fminf(fmaxf(*start, middle - reach), lens->far_distance);
        *span = fminf(*span, round_up(filled, 1));
    }
}

// The smallest sphere around the part of the view that is `length` deep from `near` on.
static CirSphere bounds_of_slice(const CirCascadesDesc *desc, float near, float length)
{
    const CirCamera *lens = &desc->camera->values;
    const float diagonal = sqrtf(1 + desc->aspect * desc->aspect);
    const float far = near + length;

    float behind_far = length / 2;
    float corner = lens->orthographic_height / 2 * diagonal;
    if (lens->orthographic_height <= 0) {
        const float spread = tanf(lens->fov * CIR_DEGREES / 2) * diagonal;
        behind_far = fmaxf(behind_far - (near + far) / 2 * spread * spread, 0);
        corner = far * spread;
    }

    const CirVec3 center = {{0, 0, behind_far - far}};
    return (CirSphere){
        .center = cir_affine_point(&desc->camera->transform, center),
        .radius = sqrtf(behind_far * behind_far + corner * corner),
    };
}

// Where a cascade ends, from 0 to 1.
static float share_of(const CirCascadesDesc *desc, uint32_t cascade)
{
    static const float ratios[CIR_MAX_CASCADES] = {1, 4, 4, 2.5f};
    if (desc->camera->values.orthographic_height > 0) {
        return (float)(cascade + 1) / (float)desc->count;
    }
    return powf(ratios[desc->count - 1], -(float)(desc->count - 1 - cascade));
}

CirCascades cir_cascades_split(const CirCascadesDesc *desc)
{
    const CirCamera *lens = &desc->camera->values;
    const CirVec3 ahead = glms_vec3_negate(cir_affine_column(&desc->camera->transform, 2));
    const CirVec3 eye = cir_affine_column(&desc->camera->transform, 3);
    CirCascades cascades = {.depth = glms_vec4(ahead, -glms_vec3_dot(ahead, eye))};

    // The shadows fade only at their own distance, and not towards a far plane that is nearer.
    float start = lens->near_distance;
    float span = fminf(desc->distance, lens->far_distance / (1 - FADE_SHARE));
    if (lens->orthographic_height > 0) {
        fit_to_scene(desc, cascades.depth, &start, &span);
    }
    cascades.depth.w -= start;

    float from = 0;
    for (uint32_t i = 0; i < desc->count; i++) {
        CirCascade *cascade = &cascades.items[i];
        cascade->end = span * share_of(desc, i);
        cascade->fade = cascade->end * (1 - FADE_SHARE);
        cascade->bounds = bounds_of_slice(desc, start + from, cascade->end - from);
        from = cascade->fade;
    }
    return cascades;
}

CirShadowPose cir_cascade_pose(CirSphere bounds, const CirViewLight *sun, uint32_t size,
                               const CirShadowPose *kept)
{
    const float half_size = (float)size / 2;
    const float inner_share = 1 - (CIR_SHADOW_BORDER + SNAP_TEXELS) / half_size;
    CirShadowPose pose = {
        .shape = CIR_SHADOW_BOX,
        .light_sets = sun->light_sets,
        .origin = kept->origin,
        .reach = round_up(bounds.radius * SLACK / inner_share, 5),
    };
    cir_shadow_axes(sun->direction, pose.axes);

    const float step = SNAP_TEXELS * pose.reach / half_size;
    const float leeway = pose.reach * (1 - CIR_SHADOW_BORDER / half_size) - bounds.radius;
    bool still_serves = cir_shadow_pose_equals(&pose, kept);
    for (int axis = 0; axis < 3; axis++) {
        const float center = glms_vec3_dot(pose.axes[axis], bounds.center);
        still_serves &= fabsf(center - kept->origin.raw[axis]) <= leeway;
        pose.origin.raw[axis] = roundf(center / step) * step;
    }
    return still_serves ? *kept : pose;
}
