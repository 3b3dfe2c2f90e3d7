// A lone triangle's edge has every normal that leans out over it. In a surface it has only those
// that lean no further than the next triangle's: none, unless the edge is a ridge.
#include "physics/cooked/data.h"

// A contact this near to an edge, in metres, is on it.
#define ON_EDGE 0.005

// The sine of an angle that counts as none.
#define LEVEL 1e-4

// The part of `vector` that is at right angles to `unit`.
static CirPoint reject(CirPoint vector, CirPoint unit)
{
    return cir_point_add_scaled(vector, unit, -cir_point_dot(vector, unit));
}

CirPoint cir_cooked_mend_normal(const CirCooked *cooked, CirPoint scale, uint32_t triangle,
                                CirPoint point, CirPoint normal, CirPoint other)
{
    CirPoint corners[3];
    cir_cooked_corners(cooked, triangle, scale, corners);
    CirPoint face = cir_triangle_normal(corners);
    if (cir_point_dot(face, cir_point_sub(other, corners[0])) < 0) {
        face = cir_point_scale(face, -1);
    }

    for (uint32_t edge = 0; edge < 3; edge++) {
        const CirPoint start = corners[edge];
        const CirPoint along = cir_point_unit(cir_point_sub(corners[(edge + 1) % 3], start));
        const CirPoint aside = reject(reject(cir_point_sub(point, start), along), face);
        CirPoint beyond;
        if (cir_point_length(aside) > ON_EDGE ||
            !cir_cooked_beyond(cooked, triangle, edge, scale, &beyond)) {
            continue;
        }

        // A true normal has the whole surface behind its plane, the next triangle too.
        const CirPoint onward = cir_point_unit(reject(cir_point_sub(beyond, start), along));
        if (cir_point_dot(normal, onward) > LEVEL) {
            const bool is_ridge = cir_point_dot(face, onward) < -LEVEL;
            const CirPoint upright = cir_point_unit(reject(normal, onward));
            normal = is_ridge && cir_point_length(upright) > 0 ? upright : face;
        }
    }
    return normal;
}
