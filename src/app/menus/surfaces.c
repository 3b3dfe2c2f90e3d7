// The `menu` component, and pointing at the menus that it draws on things in the world.
#include "app/menus/service.h"

#include "app/engine.h"
#include "app/input/input.h"
#include "app/net/seats.h"
#include "asset/texture.h"
#include "base/math.h"
#include "cirrate/menu.h"
#include "cirrate/physics_query.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/player/audience.h"
#include "play/player/rig.h"

#include <math.h>

// A wall that the surface lies on does not hide it.
#define FLUSH_METRES 0.02f

static const CirField menu_fields[] = {
    {CIR_FIELD(CirMenuComponent, file, CIR_RESOURCE_OF(&cir_menu_resource)),
     .doc = "The `.menu` file."},
    {CIR_FIELD(CirMenuComponent, texture, CIR_RESOURCE_OF(&cir_texture_resource)),
     .doc = "A `.view_texture` to draw on. With none, it is a HUD."},
    {CIR_FIELD(CirMenuComponent, reach, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "From how many metres a camera can point at it. 0: it cannot be used."},
};

static const CirType menu_type = {
    CIR_STRUCT("menu", CirMenuComponent, menu_fields),
    .doc = "Shows a menu while the entity exists. One with a texture is pointed at where "
           "`core/models/plane` would be.",
    .defaults = &(const CirMenuComponent){.reach = 5},
};

const CirComponentType cir_menu_component = {.type = &menu_type, .keeps_order = true};

// Following the components

static bool is_in_world_of(CirContext *context, CirEntity entity, CirWorldId world)
{
    return cir_entity_equals(cir_entity_world(context, entity), world);
}

// NULL unless it should be shown now.
static const CirMenuComponent *component_of(CirContext *context, CirEntity entity)
{
    const CirMenuComponent *component =
        cir_entity_exists(context, entity) ? cir_component_get(context, &cir_menu_component, entity)
                                           : NULL;
    const bool is_shown =
        component != NULL && component->file != 0 &&
        (component->texture != 0 || (is_in_world_of(context, entity, cir_world_current(context)) &&
                                     !cir_audience_excludes(context, entity)));
    return is_shown ? component : NULL;
}

static bool is_shown_by(const CirMenuService *service, CirEntity entity)
{
    for (uint32_t i = 0; i < service->shown.count; i++) {
        const CirShownMenu *menu = service->shown.items[i];
        if (menu->life == CIR_LIFE_SHOWING && cir_entity_equals(menu->entity, entity)) {
            return true;
        }
    }
    return false;
}

static void show_for(CirMenuService *service, CirEntity entity, const CirMenuComponent *component)
{
    const CirMenuRole role = component->texture == 0 ? CIR_ROLE_HUD : CIR_ROLE_SURFACE;
    CirShownMenu *menu = cir_menus_add(service, component->file, role);
    if (menu != NULL) {
        menu->entity = entity;
        menu->texture = component->texture;
    }
    cir_call_report_errors(service->context, &service->reported);
}

void cir_menus_follow_components(CirMenuService *service)
{
    CirContext *context = service->context;
    for (uint32_t i = 0; i < service->shown.count; i++) {
        CirShownMenu *menu = service->shown.items[i];
        if (cir_entity_is_null(menu->entity)) {
            continue;
        }

        const CirMenuComponent *component = component_of(context, menu->entity);
        if (component == NULL || component->file != menu->name ||
            component->texture != menu->texture) {
            cir_shown_close(menu);
        }
    }

    const CirComponentArray all = cir_component_array(context, &cir_menu_component);
    for (uint32_t i = 0; i < all.count; i++) {
        const CirMenuComponent *component = component_of(context, all.entities[i]);
        if (component != NULL && !is_shown_by(service, all.entities[i])) {
            show_for(service, all.entities[i], component);
        }
    }
}

// Pointing

typedef struct Sight {
    CirEntity camera;
    CirRay ray;
} Sight;

typedef struct Crossing {
    CirVec2 place; // From 0 to 1 across the texture.
    float distance;
} Crossing;

static bool is_in_area(CirVec4 area, CirVec2 place)
{
    return place.x >= area.x && place.x <= area.x + area.z && place.y >= area.y &&
           place.y <= area.y + area.w;
}

// The player's own rig, or else the camera that draws last at that place on the screen.
static CirEntity find_camera(CirContext *context, uint32_t player, CirVec2 place)
{
    const CirComponentArray all = cir_component_array(context, &cir_camera_component);
    const CirCamera *lenses = all.items;
    const CirCamera *best = NULL;

    for (uint32_t i = 0; i < all.count; i++) {
        const CirEntity camera = all.entities[i];
        if (lenses[i].texture != 0 || cir_audience_excludes(context, camera) ||
            !is_in_world_of(context, camera, cir_world_current(context))) {
            continue;
        }

        if (cir_component_get(context, &cir_camera_rig_component, camera) != NULL) {
            const CirPlayer *owner = cir_rig_player(context, camera);
            if (owner != NULL && owner->index == player) {
                return camera;
            }
        } else if (is_in_area(lenses[i].area, place) &&
                   (best == NULL || lenses[i].order > best->order)) {
            best = &lenses[i];
        }
    }
    return best == NULL ? CIR_NO_ENTITY : all.entities[best - lenses];
}

// A player with no free cursor points with the middle of the picture.
static bool find_sight(const CirMenuService *service, Sight *sight)
{
    CirContext *context = service->context;
    const CirMenuPointer *pointer = &service->pointer;
    const CirWindowSize size = cir_display_size(&context->engine->display);
    if (size.width == 0 || size.height == 0) {
        return false;
    }

    CirVec2 place = {{0.5f, 0.5f}};
    if (pointer->has_cursor && !cir_input_wants_mouse(context)) {
        place.x = pointer->cursor.x / (float)size.width;
        place.y = pointer->cursor.y / (float)size.height;
    }
    uint32_t player = 0;
    if (!cir_player_at_seat(context, pointer->player, &player)) {
        return false;
    }

    sight->camera = find_camera(context, player, place);
    if (cir_entity_is_null(sight->camera)) {
        return false;
    }

    const float aspect = (float)size.width / (float)size.height;
    const CirVec2 point = {{(2 * place.x - 1) * aspect, 1 - 2 * place.y}};
    sight->ray = *cir_camera_ray(context, sight->camera, point, aspect);
    return true;
}

// False if the ray misses the face of the entity's XZ plane that looks up.
static bool cross(CirContext *context, CirEntity entity, const CirRay *ray, Crossing *crossing)
{
    const CirAffine pose = cir_entity_matrix(context, entity);
    if (cir_affine_determinant(&pose) == 0) {
        return false;
    }

    const CirAffine inverse = cir_affine_inverse(&pose);
    const CirVec3 from = cir_affine_point(&inverse, ray->from);
    const CirVec3 way = cir_affine_direction(&inverse, ray->direction);
    if (!(from.y > 0 && way.y < 0)) {
        return false;
    }

    const float distance = -from.y / way.y;
    *crossing = (Crossing){
        {{from.x + way.x * distance + 0.5f, from.z + way.z * distance + 0.5f}},
        distance,
    };
    return isfinite(crossing->place.x) && isfinite(crossing->place.y);
}

static bool is_hidden(CirContext *context, const Sight *sight, CirEntity entity, float distance)
{
    const CirRay *ray = &sight->ray;
    const float clear = fmaxf(distance - FLUSH_METRES, 0);
    const CirVec3 to = {{ray->from.x + ray->direction.x * clear,
                         ray->from.y + ray->direction.y * clear,
                         ray->from.z + ray->direction.z * clear}};

    // Whoever carries the camera is not in its way.
    const CirEntity ignored[] = {entity, cir_entity_parent(context, sight->camera)};
    const CirQueryFilter filter = {.ignore = ignored,
                                   .ignore_count = cir_entity_is_null(ignored[1]) ? 1 : 2};
    return clear > 0 && cir_query_ray(context, ray->from, to, &filter, &(CirHit){0});
}

// 0 unless it is a surface that can be used.
static float reach_of(const CirShownMenu *menu)
{
    CirContext *context = menu->service->context;
    const bool is_there = menu->role == CIR_ROLE_SURFACE && menu->life == CIR_LIFE_SHOWING &&
                          cir_shown_has_widgets(menu);
    const CirMenuComponent *component = is_there ? component_of(context, menu->entity) : NULL;
    return component != NULL && is_in_world_of(context, menu->entity, cir_world_current(context))
               ? component->reach
               : 0;
}

CirShownMenu *cir_menus_find_surface(CirMenuService *service, CirVec2 *position)
{
    const CirMenuPointer *pointer = &service->pointer;
    Sight sight = {0};
    CirShownMenu *nearest = NULL;
    Crossing best = {.distance = INFINITY};

    for (uint32_t i = 0; i < service->shown.count; i++) {
        CirShownMenu *menu = service->shown.items[i];
        const float reach = reach_of(menu);
        if (reach == 0 || (pointer->is_holding && menu != pointer->hovered)) {
            continue;
        }
        if (cir_entity_is_null(sight.camera) && !find_sight(service, &sight)) {
            return NULL;
        }

        // A slider goes on following a pointer that has slipped off the edge.
        Crossing crossing;
        if (cross(service->context, menu->entity, &sight.ray, &crossing) &&
            crossing.distance <= fminf(reach, best.distance) &&
            (pointer->is_holding || is_in_area((CirVec4){{0, 0, 1, 1}}, crossing.place))) {
            nearest = menu;
            best = crossing;
        }
    }
    if (nearest == NULL || is_hidden(service->context, &sight, nearest->entity, best.distance)) {
        return NULL;
    }

    const CirVec2 size = cir_shown_size(nearest);
    *position = (CirVec2){{best.place.x * size.x, best.place.y * size.y}};
    return nearest;
}
