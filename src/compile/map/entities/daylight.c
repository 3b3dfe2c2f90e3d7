// The light that a worldspawn's keys give to the whole map, and whether it is baked at all.
#include "base/name.h"
#include "compile/map/entities/brightness.h"
#include "compile/map/entities/values.h"

#include <cglm/struct.h>

// The formats' textures are painted with the shade already in them, and would bounce next to
// nothing.
#define LEAST_ALBEDO 0.4f

// The least light in a map that has only its sky, so that the rooms without one can be seen.
#define UNLIT_ROOM_VALUE 128.0f

void cir_plan_sky(CirMapPlan *plan, CirVec3 above, CirVec3 below)
{
    cir_plan_set_vector(plan, "sky.zenith", above);
    cir_plan_set_vector(plan, "sky.horizon", above);
    cir_plan_set_vector(plan, "sky.ground", below);
}

// The first of two names for a key that is there.
static const char *either(const CirMapPlan *plan, const char *name, const char *other)
{
    return cir_map_find_key(plan->entity, name) != NULL ? name : other;
}

// False if it has none.
static bool add_sun(CirMapPlan *plan)
{
    const float value = cir_plan_number(plan, either(plan, "_sunlight", "_sun_light"), 0);
    if (value <= 0) {
        return false;
    }

    CirVec3 angles = {{0, -90, 0}};
    cir_plan_vector(plan, either(plan, "_sunlight_mangle", "_sun_mangle"), &angles);
    const CirQuat facing = cir_map_facing((CirVec3){{-angles.y, angles.x, 0}});
    const CirVec3 color =
        cir_plan_color(plan, either(plan, "_sunlight_color", "_sun_color"), GLMS_VEC3_ONE);
    const float penumbra = cir_plan_number(plan, "_sunlight_penumbra", 0);

    CirNodeMaker *maker = &plan->scene->maker;
    CirNode *sun = cir_make_node(maker, CIR_NODE_OBJECT);
    cir_make_prepend(maker, plan->children, sun);
    cir_make_member(maker, sun, "id", cir_make_string(maker, "sun"));
    if (cir_map_find(&plan->scene->named, cir_name_hash("sun")) == NULL) {
        cir_make_member(maker, sun, "name", cir_make_string(maker, "sun"));
    }
    cir_make_member(maker, sun, "rotation",
                    cir_make_aim(maker, glms_quat_rotatev(facing, (CirVec3){{1, 0, 0}})));
    cir_make_member(maker, sun, "light.mode", cir_make_string(maker, "baked"));
    cir_make_member(maker, sun, "light.color", cir_make_numbers(maker, color.raw, 3));
    cir_make_member(maker, sun, "light.intensity",
                    cir_make_number(maker, GLM_PIf * cir_map_radiance(value)));
    cir_make_member(maker, sun, "light.radius", cir_make_number(maker, glm_clamp(penumbra, 0, 45)));
    return true;
}

static CirVec3 glow_of(CirMapPlan *plan, float value, const char *color)
{
    return glms_vec3_scale(cir_plan_color(plan, color, GLMS_VEC3_ONE), cir_map_radiance(value));
}

static void add_sky(CirMapPlan *plan, bool is_baked)
{
    const CirVec3 above = glow_of(plan, cir_plan_number(plan, "_sunlight2", 0),
                                  either(plan, "_sunlight2_color", "_sunlight_color2"));
    const CirVec3 below = glow_of(plan, cir_plan_number(plan, "_sunlight3", 0),
                                  either(plan, "_sunlight3_color", "_sunlight_color3"));
    if (glms_vec3_max(above) <= 0 && glms_vec3_max(below) <= 0) {
        return;
    }

    // It is meant as fill light. But Quake 3's comes from a script, and is that sky's own colour.
    if (is_baked && plan->scene->dialect != CIR_DIALECT_QUAKE_3) {
        cir_plan_set_vector(plan, "baked_light.sky_above", above);
        cir_plan_set_vector(plan, "baked_light.sky_below", below);
    } else {
        cir_plan_sky(plan, above, below);
    }
}

static float read_least_value(CirMapPlan *plan, float otherwise)
{
    const char *ambient = either(plan, "_ambient", either(plan, "ambient", "light"));
    const float gain = plan->scene->dialect == CIR_DIALECT_QUAKE_3 ? CIR_QUAKE_3_GAIN : 1;
    return gain * cir_plan_number(plan, either(plan, "_minlight", ambient), otherwise / gain);
}

static bool has_lamps(const CirMapImport *map)
{
    for (uint32_t i = 0; i < map->entity_count; i++) {
        if (cir_map_class_is_light(cir_map_key_text(&map->entities[i], "classname"))) {
            return true;
        }
    }
    return false;
}

// A sky that is only on faces that have been removed lets no light in.
static bool shows_sky(const CirMapImport *map)
{
    const CirMapModel *world = &map->models[0];
    for (uint32_t i = 0; i < world->surface_count; i++) {
        if (map->materials[world->surfaces[i].material].is_sky) {
            return true;
        }
    }
    return false;
}

void cir_plan_daylight(CirMapPlan *plan)
{
    CirMapScene *scene = plan->scene;
    if (scene->map->has_own_light) {
        if (scene->parts->light != 0) {
            cir_plan_set(plan, "baked_light", cir_make_node(&scene->maker, CIR_NODE_OBJECT));
        }
        return;
    }

    const bool has_lights = add_sun(plan) || has_lamps(scene->map);
    const bool has_only_sky = !has_lights && shows_sky(scene->map);
    const float least = read_least_value(plan, has_only_sky ? UNLIT_ROOM_VALUE : 0);

    // With nothing to light it, a bake would leave a designer's first room black.
    const bool is_baked = has_lights || has_only_sky || least > 0;
    add_sky(plan, is_baked);
    if (is_baked) {
        cir_plan_set_vector(plan, "baked_light.minimum_light",
                            glow_of(plan, least, either(plan, "_minlight_color", "_color")));
        cir_plan_set_number(plan, "baked_light.least_albedo", LEAST_ALBEDO);
    }
}
