// The lights of the map formats, as physical ones.
//
// Their tools add up values that are shown with no gamma curve, and that fall off in several ways.
// Ours fall with the square of the distance. So each is given the intensity that matches it part of
// the way out, where it does most of its work, and the range at which it has faded.
#include "base/name.h"
#include "compile/map/entities/brightness.h"
#include "compile/map/entities/values.h"

#include <cglm/struct.h>
#include <string.h>

// Below this, a light is not seen.
#define FAINT_VALUE 10.0f

// Their lamps light a surface at least half as much from the side as from in front, and ours do
// not.
#define SIDE_LIGHT_GAIN 2.5f

// A lamp's radius, as a share of the distance at which it is matched. Theirs have no hot spot.
#define LAMP_SIZE 0.25f

// Source's brightness is what arrives at this many map units.
#define SOURCE_DISTANCE 100.0f

// The values of Quake's key `delay`.
enum {
    FALLOFF_LINEAR,
    FALLOFF_INVERSE,
    FALLOFF_SQUARE,
    FALLOFF_NONE,
    FALLOFF_LOCAL_MINIMUM,
    FALLOFF_SOFT_SQUARE,
};

// A light gives `radiance` to a white wall at `distance`. Both lengths are in map units.
typedef struct Reach {
    float radiance;
    float distance;
    float range;
} Reach;

static Reach square_reach(float value_at_one)
{
    const float value = CIR_FULL_VALUE / 2;
    return (Reach){cir_map_radiance(value), sqrtf(value_at_one / value),
                   sqrtf(value_at_one / FAINT_VALUE)};
}

static Reach quake_reach(float light, int falloff)
{
    const float unit = 128; // The distance at which the curved falloffs give `light`.
    const float value = fminf(CIR_FULL_VALUE / 2, 0.55f * light);
    switch (falloff) {
    case FALLOFF_INVERSE:
        return (Reach){cir_map_radiance(value / 2), 2 * unit * light / value,
                       unit * light / FAINT_VALUE};
    case FALLOFF_SQUARE:
        return square_reach(light * unit * unit);
    case FALLOFF_SOFT_SQUARE:
        return (Reach){cir_map_radiance(value / 2), unit * (sqrtf(2 * light / value) - 1),
                       unit * fmaxf(sqrtf(light / FAINT_VALUE) - 1, 2)};
    case FALLOFF_NONE:
    case FALLOFF_LOCAL_MINIMUM:
        return (Reach){cir_map_radiance(light), 2 * unit, 16 * unit};
    default:
        return (Reach){cir_map_radiance(0.55f * light), 0.45f * light, light};
    }
}

static Reach read_quake_reach(CirMapPlan *plan)
{
    const float light = cir_plan_number(plan, "light", cir_plan_number(plan, "_light", 300));
    if (light <= 0) {
        return (Reach){0, 1, 1};
    }
    if (plan->scene->dialect == CIR_DIALECT_QUAKE_3) {
        const float scaled = light * fmaxf(cir_plan_number(plan, "scale", 1), 1e-3f);
        const bool is_linear = cir_plan_flags(plan) & 1;
        return is_linear ? quake_reach(scaled, FALLOFF_LINEAR)
                         : square_reach(scaled * CIR_QUAKE_3_LAMP * CIR_QUAKE_3_GAIN);
    }

    Reach reach = quake_reach(light, (int)cir_plan_number(plan, "delay", FALLOFF_LINEAR));
    const float wait = cir_plan_number(plan, "wait", 1);
    if (wait > 1e-3f) {
        reach.distance /= wait;
        reach.range /= wait;
    }
    return reach;
}

// Source and Half-Life write a colour and a brightness as one key.
static bool read_source_light(CirMapPlan *plan, const char *name, CirVec3 *color, float *radiance)
{
    float values[4] = {[3] = 255};
    if (cir_plan_read_numbers(plan, cir_map_find_key(plan->entity, name), values, 1, 4) < 3) {
        return false;
    }

    *color = cir_map_linear_color((CirVec3){{values[0], values[1], values[2]}});
    *radiance = fmaxf(values[3], 0) / 255;
    return true;
}

static void set_strength(CirMapPlan *plan)
{
    CirVec3 color = cir_plan_color(plan, "_color", cir_plan_color(plan, "color", GLMS_VEC3_ONE));
    Reach reach = {.distance = SOURCE_DISTANCE};
    if (!read_source_light(plan, "_light", &color, &reach.radiance)) {
        reach = read_quake_reach(plan);
        reach.radiance *= plan->scene->dialect == CIR_DIALECT_QUAKE ? SIDE_LIGHT_GAIN : 1;
    }

    const float units = plan->scene->map->settings.units_per_metre;
    const float metres = reach.distance / units;
    const float deviance = cir_plan_number(plan, "_deviance", 0);
    const float fading = reach.range == 0 ? 1 : 1 - powf(reach.distance / reach.range, 4);
    cir_plan_set_vector(plan, "light.color", color);
    cir_plan_set_number(plan, "light.range", reach.range / units);
    cir_plan_set_number(plan, "light.radius", deviance > 0 ? deviance / units : LAMP_SIZE * metres);
    cir_plan_set_number(plan, "light.intensity",
                        GLM_PIf * reach.radiance * metres * metres / fmaxf(fading, 0.5f));
}

static void set_cone(CirMapPlan *plan, float inner, float outer)
{
    outer = glm_clamp(outer, 1, 90);
    cir_plan_set_text(plan, "light.type", "spot");
    cir_plan_set_number(plan, "light.outer_angle", outer);
    cir_plan_set_number(plan, "light.inner_angle", glm_clamp(inner, 0, 0.95f * outer));
}

// In map units. False if it has no target, or is where that is.
static bool find_way_to_target(CirMapPlan *plan, CirVec3 *way)
{
    const char *name = cir_map_key_text(plan->entity, "target");
    const CirMapEntity *target = cir_map_pointer(&plan->scene->named, cir_name_hash(name));
    CirVec3 from = {0};
    CirVec3 to = {0};
    if (target == NULL || !cir_map_entity_vector(target, "origin", &to)) {
        return false;
    }

    cir_plan_vector(plan, "origin", &from);
    *way = glms_vec3_sub(to, from);
    return glms_vec3_norm(*way) > 0;
}

static void set_spot(CirMapPlan *plan)
{
    CirVec3 way = {0};
    const bool has_target = find_way_to_target(plan, &way);
    if (has_target) {
        cir_plan_aim(plan, cir_map_direction(way));
    }

    if (strcmp(plan->kind->name, "light_spot") == 0) {
        set_cone(plan, cir_plan_number(plan, "_inner_cone", 30),
                 cir_plan_number(plan, "_cone", 45));
    } else if (has_target && plan->scene->dialect == CIR_DIALECT_QUAKE_3) {
        const float radius = cir_plan_number(plan, "radius", 64) + 16;
        const float outer = glm_deg(atan2f(radius, glms_vec3_norm(way)));
        set_cone(plan, 0.6f * outer, outer);
    } else if (has_target || cir_map_find_key(plan->entity, "mangle") != NULL) {
        // Quake's angles go from side to side, and Quake 2's `_cone` from the axis.
        const float outer = cir_plan_number(plan, "_cone", cir_plan_number(plan, "angle", 40) / 2);
        set_cone(plan, cir_plan_number(plan, "_softangle", 1.6f * outer) / 2, outer);
    }
}

// A number would be taken for one of the styles that flicker.
static const char *style_of_name(CirArena *arena, const char *name)
{
    const bool is_number = name[strspn(name, "0123456789")] == '\0';
    return is_number ? cir_arena_format(arena, "#%s", name) : name;
}

static void set_style(CirMapPlan *plan)
{
    const float number = cir_plan_number(plan, "style", 0);
    const char *name = cir_map_key_text(plan->entity, "targetname");
    const bool is_switched = name[0] != '\0' && plan->scene->dialect != CIR_DIALECT_QUAKE_3;

    // A compiled map has numbered its switched lights' styles already.
    const bool is_numbered = !is_switched || plan->scene->map->has_own_light;
    if (is_numbered && number < 1) {
        return;
    }

    CirArena *arena = plan->scene->maker.arena;
    const char *style =
        is_numbered ? cir_arena_format(arena, "%.0f", (double)number) : style_of_name(arena, name);
    cir_plan_set_text(plan, "light.style", style);
    if (is_switched && cir_map_script_of(plan->kind->top) == NULL) {
        cir_plan_set_text(plan, "script.class", CIR_CORE_CLASSES "/light.lua");
        cir_plan_set_text(plan, "script.style", style);
        cir_plan_set_bool(plan, "script.starts_off", cir_plan_flags(plan) & 1);
    }
}

static void set_environment(CirMapPlan *plan)
{
    CirVec3 color = GLMS_VEC3_ONE;
    float radiance = 1;
    read_source_light(plan, "_light", &color, &radiance);
    cir_plan_set_text(plan, "light.type", "directional");
    cir_plan_set_vector(plan, "light.color", color);
    cir_plan_set_number(plan, "light.intensity", GLM_PIf * radiance);
    cir_plan_set_number(plan, "light.radius", cir_plan_number(plan, "SunSpreadAngle", 0));

    if (read_source_light(plan, "_ambient", &color, &radiance)) {
        cir_plan_sky(plan, glms_vec3_scale(color, radiance), glms_vec3_scale(color, radiance));
    }
}

void cir_plan_light(CirMapPlan *plan)
{
    set_style(plan);
    if (plan->scene->map->has_own_light) {
        cir_plan_set_bool(plan, "light", false);
    } else if (strcmp(plan->kind->name, "light_environment") == 0) {
        set_environment(plan);
    } else {
        set_strength(plan);
        set_spot(plan);
    }
}
