// A lone triangle's edge has every normal that leans out over it. In a surface it has only those
// that leave the next triangles behind their plane: none but the face's, unless it is on a ridge.
#include "physics/cooked/data.h"

enum {
    // The most triangles that are looked at, each way round a corner.
    MAX_FAN = 16
};

// A contact this near to an edge or a corner, in metres, is on it.
#define NEAR 0.005

// The sine of an angle that counts as none.
#define LEVEL 1e-4

typedef struct Contact {
    const CirCooked *cooked;
    CirPoint scale;
    uint32_t triangle;
    CirPoint corners[3];
    CirPoint face;
    CirPoint normal;
} Contact;

static bool is_same(CirPoint left, CirPoint right)
{
    return left.x == right.x && left.y == right.y && left.z == right.z;
}

// The corner that is neither of two others. The edge after it is the one between those.
static uint32_t third_corner(const CirPoint corners[3], CirPoint first, CirPoint second)
{
    uint32_t index = 0;
    while (index < 2 && (is_same(corners[index], first) || is_same(corners[index], second))) {
        index++;
    }
    return index;
}

bool cir_cooked_beyond(const CirCooked *cooked, uint32_t triangle, uint32_t edge, CirPoint scale,
                       CirPoint *corner)
{
    const uint32_t neighbor = cir_cooked_neighbor(cooked, triangle, edge);
    if (neighbor == CIR_COOKED_NONE) {
        return false;
    }

    CirPoint own[3];
    CirPoint others[3];
    cir_cooked_corners(cooked, triangle, scale, own);
    cir_cooked_corners(cooked, neighbor, scale, others);
    *corner = others[third_corner(others, own[edge], own[(edge + 1) % 3])];
    return true;
}

// The part of `vector` that is at right angles to `unit`.
static CirPoint reject(CirPoint vector, CirPoint unit)
{
    return cir_point_add_scaled(vector, unit, -cir_point_dot(vector, unit));
}

// Takes a direction in which the surface goes on from the contact.
static void keep_behind(Contact *contact, CirPoint direction)
{
    const CirPoint onward = cir_point_unit(direction);
    if (cir_point_dot(contact->normal, onward) > LEVEL) {
        const bool is_ridge = cir_point_dot(contact->face, onward) < -LEVEL;
        const CirPoint upright = cir_point_unit(reject(contact->normal, onward));
        contact->normal = is_ridge && cir_point_length(upright) > 0 ? upright : contact->face;
    }
}

// Goes from triangle to triangle round a corner, by way of one of its edges. True if it comes back.
static bool walk_round(Contact *contact, CirPoint point, uint32_t corner, uint32_t edge)
{
    const CirPoint hub = contact->corners[corner];
    CirPoint rim = contact->corners[edge == corner ? (edge + 1) % 3 : edge];
    uint32_t triangle = contact->triangle;

    for (uint32_t step = 0; step < MAX_FAN; step++) {
        triangle = cir_cooked_neighbor(contact->cooked, triangle, edge);
        if (triangle == CIR_COOKED_NONE || triangle == contact->triangle) {
            break;
        }

        CirPoint corners[3];
        cir_cooked_corners(contact->cooked, triangle, contact->scale, corners);
        rim = corners[third_corner(corners, hub, rim)];
        edge = (third_corner(corners, hub, rim) + 1) % 3;
        keep_behind(contact, cir_point_sub(rim, point));
    }
    return triangle == contact->triangle;
}

static void mend_on_edge(Contact *contact, CirPoint point, uint32_t edge)
{
    const CirPoint start = contact->corners[edge];
    const CirPoint along = cir_point_unit(cir_point_sub(contact->corners[(edge + 1) % 3], start));
    const CirPoint aside = reject(cir_point_sub(point, start), along);

    CirPoint beyond;
    if (cir_point_length(aside) < NEAR &&
        cir_cooked_beyond(contact->cooked, contact->triangle, edge, contact->scale, &beyond)) {
        keep_behind(contact, reject(cir_point_sub(beyond, start), along));
    }
}

static uint32_t nearest_edge(const Contact *contact, CirPoint point)
{
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t edge = 0; edge < 3; edge++) {
        const CirPoint start = contact->corners[edge];
        const CirPoint along = cir_point_sub(contact->corners[(edge + 1) % 3], start);
        const double gap =
            cir_point_length(reject(cir_point_sub(point, start), cir_point_unit(along)));
        nearest = gap < least ? edge : nearest;
        least = CIR_MIN(least, gap);
    }
    return nearest;
}

CirPoint cir_cooked_mend_normal(const CirCooked *cooked, CirPoint scale, uint32_t triangle,
                                CirPoint point, CirPoint normal, CirPoint other)
{
    Contact contact = {cooked, scale, triangle, .normal = normal};
    cir_cooked_corners(cooked, triangle, scale, contact.corners);
    const CirPoint face = cir_triangle_normal(contact.corners);
    const bool is_behind = cir_point_dot(face, cir_point_sub(other, contact.corners[0])) < 0;
    contact.face = cir_point_scale(face, is_behind ? -1 : 1);

    const double height = cir_point_dot(cir_point_sub(point, contact.corners[0]), face);
    const CirPoint foot = cir_point_add_scaled(point, face, -height);
    for (uint32_t corner = 0; corner < 3; corner++) {
        if (cir_point_length(cir_point_sub(foot, contact.corners[corner])) < NEAR) {
            if (!walk_round(&contact, foot, corner, corner)) {
                walk_round(&contact, foot, corner, (corner + 2) % 3);
            }
            return contact.normal;
        }
    }

    mend_on_edge(&contact, foot, nearest_edge(&contact, foot));
    return contact.normal;
}
