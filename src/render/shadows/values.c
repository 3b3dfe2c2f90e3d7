#include "render/shadows/values.h"

#include <cglm/struct.h>

// The centre, and half the side.
static CirVec4 middle_of(CirTile tile)
{
    const float half = (float)tile.size / 2;
    return (CirVec4){{(float)tile.x + half, (float)tile.y + half, half}};
}

void cir_shadow_fill_sampling(CirViewValues *values, CirVec2 atlas_size, float taps, float bias)
{
    values->shadow_sampling[0] = (CirVec4){{1 / atlas_size.x, 1 / atlas_size.y, taps, bias}};

    // A pixel is in proportion to the clip space's w, with or without perspective.
    const float size_at_one = 2 / (values->projection[1].y * values->viewport_size[0].y);
    for (int i = 0; i < 4; i++) {
        values->shadow_pixel_size[0].raw[i] = values->view_projection[i].w * size_at_one;
    }
}

void cir_shadow_fill_cascade(CirViewValues *values, const CirCascades *cascades, uint32_t index,
                             const CirShadow *shadow)
{
    const CirShadowPose *pose = &shadow->pose;
    for (int axis = 0; axis < 3; axis++) {
        values->shadow_sun_axes[axis] = glms_vec4(pose->axes[axis], 0);
    }

    values->shadow_view_depth[0] = cascades->depth;
    values->shadow_cascade_fades[0].raw[index] = cascades->items[index].fade;
    values->shadow_cascade_ends[0].raw[index] = cascades->items[index].end;
    values->shadow_cascade_boxes[index] = glms_vec4(pose->origin, 1 / pose->reach);
    values->shadow_cascade_tiles[index] = middle_of(shadow->faces[0].tile);
}

void cir_shadow_fill_light(CirViewValues *values, uint32_t index, const CirShadow *shadow,
                           float strength)
{
    const CirShadowPose *pose = &shadow->pose;
    const float focal_length = cir_shadow_focal_length(pose, cir_shadow_size(shadow));
    const float sign = pose->shape == CIR_SHADOW_CUBE ? -1 : 1;
    values->shadow_light_positions[index] = glms_vec4(pose->origin, strength);
    values->shadow_light_rights[index] = glms_vec4(pose->axes[0], focal_length);
    values->shadow_light_downs[index] = glms_vec4(pose->axes[1], sign * cir_shadow_near(pose));

    for (uint32_t face = 0; face < shadow->face_count; face++) {
        CirVec4 *row = &values->shadow_light_tiles[index * 3 + face / 2];
        const CirVec4 middle = middle_of(shadow->faces[face].tile);
        row->raw[face % 2 * 2] = middle.x;
        row->raw[face % 2 * 2 + 1] = middle.y;
    }
}
