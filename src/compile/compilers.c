#include "compile/compilers.h"

#include "compile/anim/compiler.h"
#include "compile/atlas/compiler.h"
#include "compile/cplus/compiler.h"
#include "compile/cplus/native/compiler.h"
#include "compile/field/compiler.h"
#include "compile/font_compiler.h"
#include "compile/level_compiler.h"
#include "compile/light/compiler.h"
#include "compile/locale/compilers.h"
#include "compile/map/compiler.h"
#include "compile/map/entities/fgd.h"
#include "compile/map/visibility/compiler.h"
#include "compile/menu/compilers.h"
#include "compile/model/blend/compiler.h"
#include "compile/model/compiler.h"
#include "compile/nav/compiler.h"
#include "compile/nav/scenery.h"
#include "compile/physics/cook.h"
#include "compile/procedural/compiler.h"
#include "compile/project_compiler.h"
#include "compile/render/config_compiler.h"
#include "compile/render/environment_compiler.h"
#include "compile/script/script_compiler.h"
#include "compile/shader/compilers.h"
#include "compile/sound/compiler.h"
#include "compile/texture/texture_compiler.h"

// The first whose extensions match a file compiles it.
// clang-format off
const CirCompiler *const cir_builtin_compilers[] = {
    &cir_convex_compiler,
    &cir_triangles_compiler,
    &cir_heights_compiler,
    &cir_view_texture_compiler,
    &cir_procedural_compiler,
    &cir_field_compiler,
    &cir_texture_compiler,
    &cir_atlas_compiler,
    &cir_program_compiler,
    &cir_shader_compiler,
    &cir_material_compiler,
    &cir_fgd_compiler,
    &cir_languages_compiler,
    &cir_catalogue_compiler,
    &cir_project_compiler,
    &cir_animation_compiler,
    &cir_model_animation_compiler,
    &cir_blend_export_compiler,
    &cir_blend_compiler,
    &cir_model_compiler,
    &cir_script_compiler,
    &cir_cplus_library_compiler,
    &cir_cplus_compiler,
    &cir_render_config_compiler,
    &cir_shading_environment_compiler,
    &cir_font_compiler,
    &cir_menu_compiler,
    &cir_style_compiler,
    &cir_recording_compiler,
    &cir_variations_compiler,
    &cir_nav_compiler,
    &cir_nav_scenery_compiler,
    &cir_light_compiler,
    &cir_visibility_compiler,
    &cir_map_compiler,
    &cir_level_compiler,
    &cir_unit_compiler,
    &cir_data_compiler,
    NULL,
};
// clang-format on
