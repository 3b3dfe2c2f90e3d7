// OpenArena's oa_dm1, from where ioquake3's player stands. The project names the map and its files.
#include "cirrate/camera_rig.h"
#include "cirrate/draw.h"
#include "cirrate/level.h"
#include "cirrate/player.h"
#include "cirrate/transform.h"
#include "workload.h"

#define UNITS_PER_METRE 32.0f
#define EYE_HEIGHT (50 / UNITS_PER_METRE)

// 90 degrees across, at 16 to 9.
#define VERTICAL_FOV 58.7155f

// In the map's units, the eye is at (1045, 1341, 98) and looks along a yaw of 225 degrees.
static const CirVec3 eye = {
    {1045 / UNITS_PER_METRE, 98 / UNITS_PER_METRE, -1341 / UNITS_PER_METRE}};
static const float yaw = 135;

static void init(CirContext *context, void *data)
{
    (void)data;
    const CirEntity walker =
        cir_entity_spawn(context, "core/entities/player.unit", NULL, CIR_NO_ENTITY);
    const CirEntity head = cir_player_camera(context, 0);
    const CirPlayer *old_player = cir_component_get(context, &cir_player_component, walker);
    const CirCamera *old_camera = cir_component_get(context, &cir_camera_component, head);
    const CirCameraRig *old_rig = cir_component_get(context, &cir_camera_rig_component, head);
    if (old_player == NULL || old_camera == NULL || old_rig == NULL) {
        return;
    }

    CirPlayer player = *old_player;
    player.yaw = yaw;
    cir_component_set(context, &cir_player_component, walker, &player);

    CirCamera camera = *old_camera;
    camera.fov = VERTICAL_FOV;
    cir_component_set(context, &cir_camera_component, head, &camera);

    CirCameraRig rig = *old_rig;
    rig.height = EYE_HEIGHT;
    cir_component_set(context, &cir_camera_rig_component, head, &rig);
    cir_entity_set_position(context, walker, (CirVec3){{eye.x, eye.y - EYE_HEIGHT, eye.z}});
}

// The height of the eye in the map's units, which holds only if the player stands on the floor.
static double checksum(CirEngine *engine, const void *data)
{
    (void)data;
    CirContext *context = cir_engine_context(engine);
    return cir_entity_position(context, cir_player_camera(context, 0)).y * UNITS_PER_METRE;
}

const Workload q3map_workload = {
    .name = "q3map",
    .init = init,
    .marks_first_frame = true,
    .untimed_steps = 80,
    .timed_steps = 60,
    .checksum = checksum,
};
