#include "render/view/lights.h"

#include <cglm/struct.h>

typedef struct Choosing {
    CirViewValues *values;
    const CirFrustum *frustum;
    bool has_sun;
    uint32_t count;
    float importance[CIR_MAX_LIGHTS];
} Choosing;

// The index to write a light at; CIR_MAX_LIGHTS if every light there matters more.
static uint32_t make_room(Choosing *choosing, float importance)
{
    uint32_t index = choosing->count;
    if (index < CIR_MAX_LIGHTS) {
        choosing->count++;
    } else {
        index = 0;
        for (uint32_t i = 1; i < CIR_MAX_LIGHTS; i++) {
            index = choosing->importance[i] < choosing->importance[index] ? i : index;
        }
        if (choosing->importance[index] >= importance) {
            return CIR_MAX_LIGHTS;
        }
    }

    choosing->importance[index] = importance;
    return index;
}

// A spot's fade is `cosine * scale + offset`, as glTF suggests. Other lights get 0 and 1.
static CirVec2 cone_of(const CirLight *light)
{
    if (light->type != CIR_LIGHT_SPOT) {
        return (CirVec2){{0, 1}};
    }

    const float outer = cosf(light->outer_angle * CIR_DEGREES);
    const float scale = 1 / fmaxf(cosf(light->inner_angle * CIR_DEGREES) - outer, 0.001f);
    return (CirVec2){{scale, -outer * scale}};
}

static void offer(Choosing *choosing, const CirLight *light, const CirAffine *transform)
{
    CirViewValues *values = choosing->values;
    const CirVec3 color = glms_vec3_scale(light->color, light->intensity);
    const CirVec3 position = cir_affine_column(transform, 3);
    const CirVec3 backwards = glms_vec3_normalize(cir_affine_column(transform, 2));
    const bool is_directional = light->type == CIR_LIGHT_DIRECTIONAL;

    if (is_directional && !choosing->has_sun) {
        choosing->has_sun = true;
        values->sun_direction[0] = glms_vec4(backwards, 0);
        values->sun_color[0] = glms_vec4(color, 0);
        return;
    }

    const float range = is_directional ? 0 : light->range;
    const CirBox reach = {position, {{range, range, range}}};
    if (glms_vec3_max(color) <= 0 ||
        (range > 0 && !cir_frustum_touches(choosing->frustum, &reach))) {
        return;
    }

    const float distance_squared =
        is_directional ? 0 : glms_vec3_distance2(position, glms_vec3(values->camera_position[0]));
    const uint32_t index = make_room(choosing, glms_vec3_max(color) / (1 + distance_squared));
    if (index == CIR_MAX_LIGHTS) {
        return;
    }

    const CirVec2 cone = cone_of(light);
    values->light_position[index] =
        is_directional ? glms_vec4(backwards, 0) : glms_vec4(position, 1);
    values->light_color[index] = glms_vec4(color, range > 0 ? 1 / fmaxf(range * range, 1e-12f) : 0);
    values->light_cone[index] = glms_vec4(glms_vec3_scale(backwards, cone.x), cone.y);
}

static void offer_model_lights(Choosing *choosing, const CirModel *model,
                               const CirAffine *transform)
{
    static const CirLightType types[] = {
        [CIR_MODEL_LIGHT_DIRECTIONAL] = CIR_LIGHT_DIRECTIONAL,
        [CIR_MODEL_LIGHT_POINT] = CIR_LIGHT_POINT,
        [CIR_MODEL_LIGHT_SPOT] = CIR_LIGHT_SPOT,
    };
    for (uint32_t i = 0; i < model->lights.count; i++) {
        const CirModelLight *source = &CIR_ITEMS(model->lights)[i];
        const CirAffine placed = cir_affine_multiply(transform, &source->transform);
        const CirLight light = {
            .type = types[source->type],
            .color = source->color,
            .intensity = source->intensity,
            .range = source->range,
            .inner_angle = source->inner_angle / CIR_DEGREES,
            .outer_angle = source->outer_angle / CIR_DEGREES,
        };
        offer(choosing, &light, &placed);
    }
}

void cir_lights_fill_values(CirViewValues *values, const CirDevice *device, const CirScene *scene,
                            const CirFrustum *frustum)
{
    Choosing choosing = {.values = values, .frustum = frustum};
    values->sun_direction[0] = (CirVec4){{0, 1, 0}};
    values->sun_color[0] = (CirVec4){{0}};

    for (uint32_t i = 0; i < scene->lights.count; i++) {
        offer(&choosing, &scene->lights.items[i].values, &scene->lights.items[i].transform);
    }
    for (uint32_t i = 0; device->lit_model_count > 0 && i < scene->meshes.count; i++) {
        const CirSceneMesh *mesh = &scene->meshes.items[i];
        const CirDeviceModel *model = cir_map_pointer(&device->models, mesh->model);
        if (model != NULL) {
            offer_model_lights(&choosing, model->data, &mesh->transform);
        }
    }
    values->light_count[0].x = (float)choosing.count;
}
