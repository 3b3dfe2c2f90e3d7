// Source turns a brush entity about its origin by its `angles`. The other games take those as the
// way that it moves, and so do the shared steps, so here the turn is made part of the shape.
#include <cglm/struct.h>

#include "compile/map/vbsp/steps.h"

// Pitch, yaw and roll, in degrees.
static CirQuat rotation_of(CirVec3 angles)
{
    const CirQuat pitch = glms_quat(glm_rad(fmodf(angles.x, 360)), 0, 1, 0);
    const CirQuat yaw = glms_quat(glm_rad(fmodf(angles.y, 360)), 0, 0, 1);
    const CirQuat roll = glms_quat(glm_rad(fmodf(angles.z, 360)), 1, 0, 0);
    return glms_quat_mul(yaw, glms_quat_mul(pitch, roll));
}

static void turn_surface(CirMapSurface *surface, CirVec3 origin, CirQuat rotation)
{
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        CirMapVertex *vertex = &surface->vertices[i];
        const CirVec3 offset = glms_vec3_sub(vertex->position, origin);
        vertex->position = glms_vec3_add(origin, glms_quat_rotatev(rotation, offset));
        vertex->normal = glms_quat_rotatev(rotation, vertex->normal);
    }
}

static CirMapPlane turned_plane(CirMapPlane plane, CirVec3 origin, CirQuat rotation)
{
    const CirVec3 normal = {
        {(float)plane.normal[0], (float)plane.normal[1], (float)plane.normal[2]}};
    const CirVec3 turned = glms_quat_rotatev(rotation, normal);

    // It stays as far from the origin as it was.
    for (uint32_t axis = 0; axis < 3; axis++) {
        plane.distance += (turned.raw[axis] - plane.normal[axis]) * origin.raw[axis];
        plane.normal[axis] = turned.raw[axis];
    }
    return plane;
}

static void turn_model(CirMapModel *model, CirQuat rotation)
{
    for (uint32_t i = 0; i < model->surface_count; i++) {
        turn_surface(&model->surfaces[i], model->origin, rotation);
    }

    for (uint32_t i = 0; i < model->solid_count; i++) {
        CirMapSolid *solid = &model->solids[i];
        for (uint32_t k = 0; k < solid->plane_count; k++) {
            solid->planes[k] = turned_plane(solid->planes[k], model->origin, rotation);
        }
    }
}

bool cir_vbsp_turn_models(CirMapImport *map)
{
    // Of two entities that share a model, the later holds, as it does for the origin.
    CirVec3 *angles = CIR_ARENA_NEW(map->job->arena, CirVec3, map->model_count);
    if (angles == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    for (uint32_t i = 1; i < map->entity_count; i++) {
        const CirMapEntity *entity = &map->entities[i];
        if (entity->model != CIR_BSP_NONE) {
            (void)cir_map_entity_vector(entity, "angles", &angles[entity->model]);
        }
    }

    for (uint32_t i = 1; i < map->model_count; i++) {
        if (!glms_vec3_eq(angles[i], 0)) {
            turn_model(&map->models[i], rotation_of(angles[i]));
        }
    }
    return true;
}
