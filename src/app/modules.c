#include "app/modules.h"

#include "anim/animator/puppet.h"
#include "anim/limbs/module.h"
#include "anim/machine/system.h"
#include "anim/set.h"
#include "app/bakes.h"
#include "app/console/console.h"
#include "app/debugger/debugger.h"
#include "app/editor/editor.h"
#include "app/engine.h"
#include "app/hud/hud.h"
#include "app/input/input.h"
#include "app/inspect/inspect.h"
#include "app/menus/menus.h"
#include "app/net/looks/looks.h"
#include "app/net/looks/match_menus.h"
#include "app/net/session.h"
#include "app/pace.h"
#include "app/packages.h"
#include "app/profiler.h"
#include "app/project.h"
#include "app/socket/socket.h"
#include "app/state/profile.h"
#include "app/state/settings.h"
#include "asset/model.h"
#include "asset/shader.h"
#include "audio/audio.h"
#include "audio/music/music.h"
#include "base/variables.h"
#include "draw/scene.h"
#include "draw/smoothing.h"
#include "fx/cues.h"
#include "fx/decals/module.h"
#include "fx/particles/particles.h"
#include "map/baked_light.h"
#include "map/bsp.h"
#include "map/gameplay.h"
#include "map/spaces.h"
#include "nav/crowd/crowd.h"
#include "nav/nav.h"
#include "physics/joints/module.h"
#include "physics/physics.h"
#include "physics/query/query.h"
#include "play/character/character.h"
#include "play/player/audience.h"
#include "play/player/player.h"
#include "play/player/rig.h"
#include "play/props/props.h"
#include "play/trigger/module.h"
#include "play/vehicle/module.h"
#include "render/renderer.h"
#include "script/cplus/game/game.h"
#include "script/cplus/native/service.h"
#include "script/lua/game.h"
#include "ui/canvas_service.h"
#include "ui/locale/locale.h"
#include "ui/text/service.h"
#include "ui/text/signs.h"
#include "world/world.h"

// Systems tick in this order.
// clang-format off
static const CirModule *const modules[] = {
    &cir_base_module,
    &cir_shading_module,
    &cir_model_module,
    &cir_animation_set_module,
    &cir_world_module,
    &cir_draw_module,
    &cir_baked_light_module,
    &cir_render_module,
    &cir_text_module,
    &cir_canvas_module,
    &cir_sign_module,
    &cir_project_module,
    &cir_input_module,
    &cir_engine_module,
    &cir_timeline_module,
    &cir_profile_module,
    &cir_settings_module,
    &cir_locale_module,
    &cir_spaces_module,
    &cir_audio_module,
    &cir_music_module,
    &cir_lua_module,
    &cir_cplus_module,
    &cir_cplus_native_module,
    &cir_player_module,
    &cir_props_module,
    &cir_nav_module,
    &cir_bsp_module,
    &cir_trigger_start_module,
    &cir_crowd_module,
    &cir_machine_module,
    &cir_animator_module,
    &cir_character_module,
    &cir_vehicle_module,
    &cir_physics_module,
    &cir_joints_module,
    &cir_character_riding_module,
    &cir_limbs_module,
    &cir_poses_module,
    &cir_trigger_module,
    &cir_map_gameplay_module,
    &cir_query_module,
    &cir_rig_module,
    &cir_audience_module,
    &cir_smoothing_module,
    &cir_cue_module,
    &cir_decal_module,
    &cir_particles_module,
    &cir_looks_module,
    &cir_match_menus_module,
    &cir_net_module,
    &cir_editor_module,
    &cir_menus_module,
    &cir_packages_module,
    &cir_hud_module,
    &cir_pace_module,
    &cir_bakes_module,
    &cir_profiler_module,
    &cir_inspect_module,
    &cir_socket_module,
    &cir_debugger_module,
    &cir_console_module,
    NULL,
};
// clang-format on

const CirRegistry cir_builtin_registry = {modules};
