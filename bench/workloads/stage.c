// What the drawn workloads share.
#include <stdio.h>

#include "cirrate/draw.h"
#include "cirrate/transform.h"
#include "workload.h"

static CirEntity add_facing_origin(CirContext *context, CirVec3 position)
{
    const CirEntity entity = cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_entity_set_position(context, entity, position);
    cir_entity_look_at(context, entity, (CirVec3){{0, 0, 0}}, (CirVec3){{0, 1, 0}});
    return entity;
}

void stage_set_up(CirContext *context, CirVec3 eye)
{
    CirCamera camera = CIR_CAMERA_DEFAULTS;
    camera.near_distance = 0.5f;
    camera.far_distance = 500;

    cir_component_set(context, &cir_camera_component, add_facing_origin(context, eye), &camera);

    const CirVec3 ambient = {{0.1f, 0.1f, 0.1f}};
    const CirSky sky = {ambient, ambient, ambient, .intensity = 1, .hidden = true};
    cir_component_set(context, &cir_sky_component, cir_entity_create(context, "", CIR_NO_ENTITY),
                      &sky);
}

void stage_add_sun(CirContext *context)
{
    const CirLight light = CIR_LIGHT_DEFAULTS;
    const CirEntity sun = add_facing_origin(context, (CirVec3){{1, 3, 2}});
    cir_component_set(context, &cir_light_component, sun, &light);
}

CirEntity stage_add_cube(CirContext *context, uint32_t color)
{
    char material[32];
    snprintf(material, sizeof material, "color%u.material", color);

    CirMesh mesh = CIR_MESH_DEFAULTS;
    mesh.model = cir_name("core/models/cube");
    mesh.material = cir_name(material);

    const CirEntity cube = cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_component_set(context, &cir_mesh_component, cube, &mesh);
    return cube;
}
