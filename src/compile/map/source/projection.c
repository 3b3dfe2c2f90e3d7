#include "compile/map/source/projection.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define NEARLY_ZERO 1e-6
#define QUARK_TEXELS 128.0

static double dot(const double left[3], const double right[3])
{
    return left[0] * right[0] + left[1] * right[1] + left[2] * right[2];
}

static void subtract(const double left[3], const double right[3], double difference[3])
{
    for (uint32_t i = 0; i < 3; i++) {
        difference[i] = left[i] - right[i];
    }
}

CirMapPlane cir_map_plane_through(const CirMapFacePoints *face)
{
    for (uint32_t i = 0; i < 9; i++) {
        if (!(fabs(face->points[i / 3][i % 3]) <= CIR_MAP_FARTHEST)) {
            return (CirMapPlane){0};
        }
    }

    double first[3];
    double second[3];
    subtract(face->points[0], face->points[1], first);
    subtract(face->points[2], face->points[1], second);
    CirMapPlane plane = {{
        first[1] * second[2] - first[2] * second[1],
        first[2] * second[0] - first[0] * second[2],
        first[0] * second[1] - first[1] * second[0],
    }};

    const double length = sqrt(dot(plane.normal, plane.normal));
    if (length <= 1e-9 * sqrt(dot(first, first) * dot(second, second))) {
        return (CirMapPlane){0};
    }

    for (uint32_t i = 0; i < 3; i++) {
        plane.normal[i] /= length;
    }
    plane.distance = dot(plane.normal, face->points[1]);
    return plane;
}

// Editors write NaN, and scales of next to nothing, when a face has been squeezed flat.
static void keep_in_range(CirMapSide *side)
{
    for (uint32_t i = 0; i < 4; i++) {
        side->u_axis[i] = fabs(side->u_axis[i]) <= CIR_MAP_FARTHEST ? side->u_axis[i] : 0;
        side->v_axis[i] = fabs(side->v_axis[i]) <= CIR_MAP_FARTHEST ? side->v_axis[i] : 0;
    }
}

void cir_map_project_valve(CirMapSide *side, const double scales[2])
{
    for (uint32_t i = 0; i < 3; i++) {
        side->u_axis[i] /= scales[0] != 0 ? scales[0] : 1;
        side->v_axis[i] /= scales[1] != 0 ? scales[1] : 1;
    }
    keep_in_range(side);
}

void cir_map_project_standard(CirMapSide *side, const double numbers[5])
{
    // A tie goes to the floor, and then to the wall that faces along X.
    const double *normal = side->plane.normal;
    const double wall = fmax(fabs(normal[0]), fabs(normal[1]));
    const bool is_floor = fabs(normal[2]) + NEARLY_ZERO >= wall;
    const bool faces_x = !is_floor && fabs(normal[0]) + NEARLY_ZERO >= wall;
    const uint32_t across = faces_x ? 1 : 0;
    const uint32_t up = is_floor ? 1 : 2;

    const double sine = sin(numbers[2] * RADIANS_PER_DEGREE);
    const double cosine = cos(numbers[2] * RADIANS_PER_DEGREE);
    side->u_axis[across] = cosine;
    side->u_axis[up] = sine;
    side->u_axis[3] = numbers[0];
    side->v_axis[across] = sine;
    side->v_axis[up] = -cosine;
    side->v_axis[3] = numbers[1];
    cir_map_project_valve(side, &numbers[3]);
}

void cir_map_project_quark(CirMapSide *side, const CirMapFacePoints *face, uint32_t mark)
{
    const double *corner = face->points[0];
    double right[3];
    double up[3];
    subtract(face->points[mark == 1 ? 2 : 1], corner, right);
    subtract(face->points[mark == 1 ? 1 : 2], corner, up);

    // The axes are the dual basis of those two edges, and V runs down.
    const double shear = dot(right, up);
    const double factor = QUARK_TEXELS / (dot(right, right) * dot(up, up) - shear * shear);
    for (uint32_t i = 0; i < 3; i++) {
        side->u_axis[i] = factor * (dot(up, up) * right[i] - shear * up[i]);
        side->v_axis[i] = -factor * (dot(right, right) * up[i] - shear * right[i]);
    }
    side->u_axis[3] = -dot(side->u_axis, corner);
    side->v_axis[3] = -dot(side->v_axis, corner);
    keep_in_range(side);
}

void cir_map_project_primitive(CirMapSide *side, const double u_row[3], const double v_row[3])
{
    // They are Y and -Z, after the turn that takes X to the normal.
    const double *normal = side->plane.normal;
    const double level = hypot(normal[0], normal[1]);
    const double cosine = level > NEARLY_ZERO ? normal[0] / level : 1;
    const double sine = level > NEARLY_ZERO ? normal[1] / level : 0;
    const double across[3] = {-sine, cosine, 0};
    const double down[3] = {normal[2] * cosine, normal[2] * sine, -level};

    for (uint32_t i = 0; i < 3; i++) {
        side->u_axis[i] = u_row[0] * across[i] + u_row[1] * down[i];
        side->v_axis[i] = v_row[0] * across[i] + v_row[1] * down[i];
    }
    side->u_axis[3] = u_row[2];
    side->v_axis[3] = v_row[2];
    keep_in_range(side);
}
