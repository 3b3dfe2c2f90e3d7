#include "map/baked_scene.h"

#include "map/baked_light.h"
#include "map/light_styles.h"
#include "world/state.h"

static bool add_bake(CirScene *scene, const CirWorld *world, uint32_t entity, CirName light)
{
    if (scene->bakes.count == 0) {
        scene->slot_bakes.count = 0;
    }

    CirSceneBake *bake = CIR_ARRAY_PUSH(scene->heap, scene->bakes);
    if (bake == NULL || !CIR_ARRAY_RESIZE(scene->heap, scene->slot_bakes, scene->slot_count)) {
        return false;
    }
    *bake = (CirSceneBake){*cir_transforms_drawn(&world->transforms, entity), light};

    const CirLinks *links = world->transforms.links;
    for (uint32_t i = entity; i != 0; i = cir_links_next_in_subtree(links, entity, i)) {
        scene->slot_bakes.items[i] = (uint8_t)scene->bakes.count;
    }
    return true;
}

static bool list_bakes(CirScene *scene, const CirWorld *world)
{
    const CirStore *store = cir_world_store(world, &cir_baked_light_component);
    const CirBakeSettings *settings = store->items.items;

    bool has_room = true;
    for (uint32_t i = 0; has_room && i < store->entities.count; i++) {
        const uint32_t entity = store->entities.items[i].index;
        if (settings[i].light != 0 && scene->bakes.count < CIR_MAX_SCENE_BAKES &&
            cir_partitions_traits(&world->partitions, entity).partition == scene->world_slot) {
            has_room = add_bake(scene, world, entity, settings[i].light);
        }
    }
    return has_room;
}

static bool list_styles(CirScene *scene, const CirLightStyles *styles)
{
    const uint32_t set_count = styles->set.count;
    if (!CIR_ARRAY_RESIZE(scene->heap, scene->styles, set_count + CIR_STOCK_STYLE_COUNT)) {
        return false;
    }

    for (uint32_t i = 0; i < scene->styles.count; i++) {
        const CirLightStyle *style =
            i < set_count ? &styles->set.items[i] : &styles->stock[i - set_count];
        scene->styles.items[i] =
            (CirSceneStyle){style->name, cir_light_style_level_at(style, scene->seconds)};
    }
    return true;
}

static void adjust_lights(CirScene *scene, const CirLightStyles *styles)
{
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        CirLight *light = &scene->lights.items[i].values;
        if (light->style != 0) {
            const CirLightStyle *style = cir_light_styles_find(styles, light->style);
            light->intensity *= cir_light_style_level_at(style, scene->seconds);
        }

        if (light->mode == CIR_LIGHT_BAKED && scene->bakes.count > 0) {
            if (light->type != CIR_LIGHT_DIRECTIONAL || !scene->sky.atmosphere) {
                continue;
            }

            // The air needs its sun, which then touches no mesh.
            light->light_sets = 0;
            light->shadows = false;
        }
        scene->lights.items[kept_count++] = scene->lights.items[i];
    }
    scene->lights.count = kept_count;
}

bool cir_scene_add_baked_light(CirScene *scene, CirWorld *world, CirError *error)
{
    const CirLightStyles *styles = cir_system_data(world->context, &cir_light_style_system);
    for (uint32_t i = 0; i <= scene->other_count; i++) {
        CirScene *each = i == 0 ? scene : &scene->others.items[i - 1];
        if (!list_bakes(each, world) || (each->bakes.count > 0 && !list_styles(each, styles))) {
            each->bakes.count = 0;
            return cir_fail_memory(error);
        }
        adjust_lights(each, styles);
    }
    return true;
}
