#include "track.h"

#include <cglm/struct.h>
#include <math.h>

static const CirField track_fields[] = {
    {CIR_FIELD(Track, points, CIR_LIST_OF(&cir_type_vec3)), .required = true,
     .doc = "What the line passes through. The last leads back to the first."},
};

static bool check_track(const void *value, CirError *error)
{
    const Track *track = value;
    return track->points.count >= 3 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "a track needs at least 3 points, not %u",
                    track->points.count);
}

static const CirType track_type = {CIR_STRUCT("track", Track, track_fields), .check = check_track};

const CirResourceType track_resource = {
    .name = "track",
    .doc = "A closed railway line.",
    .extensions = CIR_EXTENSIONS(".track"),
    .data = &track_type,
    .check = check_track,
};

// A Catmull-Rom spline.
static CirVec3 point_at(const Track *track, float along)
{
    const uint32_t count = track->points.count;
    const float wrapped = fmodf(along, (float)count) + (float)count;
    const uint32_t first = (uint32_t)wrapped + count - 1;
    const float t = wrapped - floorf(wrapped);
    const float weights[] = {
        ((2 - t) * t - 1) * t / 2,
        ((3 * t - 5) * t * t + 2) / 2,
        ((4 - 3 * t) * t + 1) * t / 2,
        (t - 1) * t * t / 2,
    };

    CirVec3 point = {{0}};
    for (uint32_t i = 0; i < CIR_COUNT(weights); i++) {
        point = glms_vec3_muladds(CIR_ITEMS(track->points)[(first + i) % count], weights[i], point);
    }
    return point;
}

void track_place(CirContext *context, const Track *track, CirEntity entity, float along)
{
    const CirVec3 up = {{0, 1, 0}};
    cir_entity_set_position(context, entity, point_at(track, along));
    cir_entity_look_at(context, entity, point_at(track, along + 0.05f), up);
}
