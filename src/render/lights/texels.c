#include "render/lights/texels.h"

#include "base/name.h"
#include "render/graph/builder.h"

#include <cglm/struct.h>

// Keeps a spot's fade from becoming a step when its two angles are the same.
#define MIN_CONE_FADE 0.001f

// A spot's fade is `cosine * scale + offset`, as glTF suggests. Other lights get 0 and 1.
static CirVec4 cone_of(const CirViewLight *light)
{
    if (light->type != CIR_LIGHT_SPOT) {
        return (CirVec4){{0, 0, 0, 1}};
    }

    const float narrowest = fminf(MIN_CONE_FADE, 1 - light->outer_cosine);
    const float scale = 1 / fmaxf(light->inner_cosine - light->outer_cosine, narrowest);
    return glms_vec4(glms_vec3_scale(light->direction, -scale), -light->outer_cosine * scale);
}

CirLightTexels cir_light_texels(const CirViewLight *light, float fade)
{
    const int32_t packed = light->light_sets + 256 * (light->shadow_index + 1);
    return (CirLightTexels){
        .position = light->type == CIR_LIGHT_DIRECTIONAL
                        ? glms_vec4(glms_vec3_negate(light->direction), 0)
                        : glms_vec4(light->position, 1 / (light->range * light->range)),
        .color = glms_vec4(glms_vec3_scale(light->color, fade), (float)packed),
        .cone = cone_of(light),
    };
}

void cir_lights_use_buffer(CirGraphBuilder *builder, CirGraphPass *pass, const CirWord *buffer,
                           CirPixelFormat format, size_t least_size)
{
    const uint32_t use = pass == NULL ? 0 : pass->use_count;
    cir_graph_use(builder, pass, CIR_GRAPH_UPLOAD, buffer, 0);
    if (pass == NULL || pass->use_count == use) {
        return;
    }

    const CirFrameResource *desc = builder->graph->resources[pass->uses[use].resource].desc;
    if (desc->type != CIR_FRAME_TEXEL_BUFFER || desc->format != format || desc->size < least_size) {
        cir_builder_fail(
            builder, CIR_ERROR_TYPE, buffer->place,
            "\"%s\" must be a \"texel_buffer\" of the format %s and at least %zu bytes",
            cir_name_text(buffer->name), cir_pixel_format_info(format)->name, least_size);
    }
}

uint32_t cir_lights_budget(const CirViewCall *call, const char *setting, uint32_t limit)
{
    const float value = cir_view_setting(call, cir_name_hash(setting)).x;
    return value >= 1 && value < (float)limit ? (uint32_t)value : limit;
}

CirChosenLights cir_lights_choose(const CirViewCall *call, const CirWord *buffer)
{
    CirViewLights *lights = call->lights;
    lights->are_drawn = true;

    const uint32_t first = cir_view_lights_sun(lights) != NULL;
    const uint32_t offered_count = lights->ranked.count - first;
    if (offered_count == 0) {
        return (CirChosenLights){0};
    }

    const size_t capacity = cir_view_resource(call, buffer).size / sizeof(CirLightTexels);
    const uint32_t count = (uint32_t)CIR_MIN(offered_count, capacity);
    return (CirChosenLights){
        .items = &lights->ranked.items[first],
        .count = cir_lights_budget(call, "max_lights", count),
        .offered_count = offered_count,
    };
}
