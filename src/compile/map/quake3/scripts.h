// compile/map/quake3/scripts.h: Quake 3's shader scripts, which say what a texture's name means.
//
//     CirQuake3Scripts scripts;
//     CirQuake3Shader shader;
//     if (cir_quake3_scripts_read(job, &scripts) &&
//         cir_quake3_scripts_find(&scripts, "textures/liquids/lava", &shader)) {
//         const char *path = cir_quake3_find_image(&scripts, shader.image);
//
// Reading only notes where each shader starts. As in the games, what is not understood is skipped.
//
// Ownership: all lives in the job's arena.
#pragma once

#include "compile/job.h"

enum {
    CIR_QUAKE3_MAX_STAGES = 8,
    CIR_QUAKE3_MAX_FRAMES = 8,
};

// The next five are in the order of the choices in core/shaders/stages.shader.
typedef enum CirQuake3Factor {
    CIR_QUAKE3_ZERO,
    CIR_QUAKE3_ONE,
    CIR_QUAKE3_SOURCE_COLOR,
    CIR_QUAKE3_ONE_MINUS_SOURCE_COLOR,
    CIR_QUAKE3_SOURCE_ALPHA,
    CIR_QUAKE3_ONE_MINUS_SOURCE_ALPHA,
    CIR_QUAKE3_TARGET_COLOR,
    CIR_QUAKE3_ONE_MINUS_TARGET_COLOR,
    CIR_QUAKE3_TARGET_ALPHA,
    CIR_QUAKE3_ONE_MINUS_TARGET_ALPHA,
} CirQuake3Factor;

typedef enum CirQuake3Cut {
    CIR_QUAKE3_KEEP_ALL,
    CIR_QUAKE3_KEEP_ABOVE_ZERO,
    CIR_QUAKE3_KEEP_BELOW_HALF,
    CIR_QUAKE3_KEEP_FROM_HALF,
} CirQuake3Cut;

typedef enum CirQuake3Mapping {
    CIR_QUAKE3_BY_UV,
    CIR_QUAKE3_BY_LIGHT_UV,
    CIR_QUAKE3_BY_REFLECTION,
    CIR_QUAKE3_BY_CLOUDS,
    CIR_QUAKE3_BY_BOX,
} CirQuake3Mapping;

typedef enum CirQuake3VertexUse {
    CIR_QUAKE3_VERTEX_UNUSED,
    CIR_QUAKE3_VERTEX_TIMES,
    CIR_QUAKE3_VERTEX_ONE_MINUS,
} CirQuake3VertexUse;

typedef enum CirQuake3WaveShape {
    CIR_QUAKE3_SINE,
    CIR_QUAKE3_TRIANGLE,
    CIR_QUAKE3_SQUARE,
    CIR_QUAKE3_SAWTOOTH,
    CIR_QUAKE3_INVERSE_SAWTOOTH,
} CirQuake3WaveShape;

typedef struct CirQuake3Wave {
    CirQuake3WaveShape shape;
    float base;
    float amplitude;
    float phase;     // In cycles.
    float frequency; // In cycles a second.
} CirQuake3Wave;

// A stage's `tcMod` lines, folded into one order: `rows`, then the turn and the stretch about
// `pivot`, then the scroll and the turbulence.
typedef struct CirQuake3Motion {
    CirVec3 rows[2]; // Each, dotted with (u, v, 1), gives one coordinate.
    CirVec2 pivot;
    float turn; // In degrees a second.
    CirQuake3Wave stretch;
    CirVec2 scroll; // In images a second.
    CirQuake3Wave turbulence;
} CirQuake3Motion;

// One image, blended onto those before it.
typedef struct CirQuake3Stage {
    const char *frames[CIR_QUAKE3_MAX_FRAMES];
    uint32_t frame_count; // 0: the lightmap, or else plain white.
    float frame_rate;
    bool is_lightmap;
    bool is_clamped;

    CirQuake3Mapping mapping;
    CirQuake3Motion motion;

    CirVec4 color;
    CirQuake3Wave color_wave;
    CirQuake3Wave alpha_wave;
    CirQuake3VertexUse vertex_color;
    CirQuake3VertexUse vertex_alpha;

    CirQuake3Cut cut;
    CirQuake3Factor source;
    CirQuake3Factor target;
} CirQuake3Stage;

// The light that a shader gives to a .map file's bake.
typedef struct CirQuake3Shine {
    float strength;
    CirVec3 color; // 0: that of its image.
    CirVec3 sun_color;
    float sun_strength;
    float sun_heading; // Both are in degrees, towards the sun.
    float sun_elevation;
} CirQuake3Shine;

typedef struct CirQuake3Shader {
    CirPosition position;

    // What an editor shows, and so what a .map file counts texels in. It may name no file.
    const char *image;
    uint32_t contents; // The CirContents of a brush that has it.
    bool is_drawn;
    bool is_see_through;
    bool is_double_sided;
    bool is_decal;
    bool has_lightmap;

    bool is_sky;
    const char *far_box; // What the names of its six images start with, or NULL.
    float cloud_height;
    CirQuake3Shine shine;

    CirQuake3Stage stages[CIR_QUAKE3_MAX_STAGES];
    uint32_t stage_count;
} CirQuake3Shader;

typedef struct CirQuake3ScriptEntry CirQuake3ScriptEntry;

typedef struct CirQuake3Scripts {
    CirCompileJob *job;
    const char *game_folder; // The one above the job's `maps/`, which is searched before the root.
    CirQuake3ScriptEntry *entries;
    uint32_t entry_count;
} CirQuake3Scripts;

// Reads each `scripts/*.shader`. Fails only for want of memory.
bool cir_quake3_scripts_read(CirCompileJob *job, CirQuake3Scripts *scripts);

// False if no script has the name, in any letter case.
bool cir_quake3_scripts_find(const CirQuake3Scripts *scripts, const char *name,
                             CirQuake3Shader *shader);

// The path of an image that a script or a map names, whatever its extension and case; or NULL.
const char *cir_quake3_find_image(const CirQuake3Scripts *scripts, const char *name);

// Whether the text of a `.shader` file is one of these scripts, and not the engine's own format.
bool cir_quake3_is_script(CirSource source);
