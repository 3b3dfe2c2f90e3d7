// cirrate/draw.h: the components that are seen.
//
//     CirMesh mesh = CIR_MESH_DEFAULTS;
//     mesh.model = cir_name("core/models/cube");
//     cir_component_set(context, &cir_mesh_component, entity, &mesh);
//
// Colours are linear. Cameras and lights face their entity's -Z.
#pragma once

#include "cirrate/component.h"

typedef struct CirMesh {
    CirName model;
    CirName material; // Replaces all of the model's own. 0: none.
    CirVec4 tint;
    CirVec4 custom;      // For a game's own shaders.
    uint32_t light_sets; // Bit N stands for set N. A light touches it if they share a set.
    float lod_bias;      // Multiplies the distances at which it becomes coarser.
    bool hidden;
    bool cast_shadows;
    bool first_person; // Held in front of the camera above it, with all that is below it.
    bool own_body;     // Not seen by the camera beside it, and nor is all that is below it.
    uint8_t reserved[4];
} CirMesh;

typedef struct CirCamera {
    float fov; // Vertical, in degrees.
    float near_distance;
    float far_distance;
    float orthographic_height; // 0: perspective.
    float focal_length;   // In millimetres. 0: follows from `fov`. In a CirScene, the two agree.
    float aperture;       // An f-number. 0: all is sharp.
    float focus_distance; // In metres.
    int32_t order;
    CirVec4 area; // Left, top, width and height, as fractions of the screen.
    CirName viewport;
    CirName texture;
    float first_person_fov; // 0: as `fov`.
    uint8_t reserved[4];
} CirCamera;

// Focal lengths are those of a full-frame camera, whose picture is this many millimetres high.
#define CIR_FILM_HEIGHT 24.0f

typedef struct CirEnvironment {
    CirName file;   // A .shading_environment. 0: the render_config's defaults.
    CirName target; // Likewise.
    float blend;    // From 0, all `file`, to 1, all `target`.
    uint8_t reserved[4];
} CirEnvironment;

typedef enum CirLightType {
    CIR_LIGHT_DIRECTIONAL,
    CIR_LIGHT_POINT,
    CIR_LIGHT_SPOT,
} CirLightType;

typedef enum CirLightMode {
    CIR_LIGHT_DYNAMIC,
    CIR_LIGHT_BAKED, // It is drawn live only in a world that has no `baked_light`.
    CIR_LIGHT_BOTH,  // It is drawn live, and its bounces are baked.
} CirLightMode;

typedef struct CirLight {
    uint32_t type; // CirLightType
    CirVec3 color;
    float intensity;   // Lux if directional, else candela.
    float range;       // 0: no limit.
    float inner_angle; // Degrees from the axis. In a CirScene, never more than `outer_angle`.
    float outer_angle;
    uint32_t light_sets; // As a mesh's.
    bool shadows;        // A request that a pipeline may honour.
    uint8_t reserved[3];
    uint32_t mode; // CirLightMode
    float radius;  // Softens baked shadows. Metres; for a directional light, degrees.
    CirName style; // Lights of one style are switched, dimmed and flickered together. 0: none.
} CirLight;

typedef struct CirSky {
    CirVec3 zenith;
    CirVec3 horizon;
    CirVec3 ground;
    float intensity;
    float rotation;  // Of the panorama, in degrees about +Y.
    float haze;      // Of the atmosphere. 1 is a clear day.
    float sun_size;  // The degrees across the atmosphere's sun.
    bool hidden;     // It still lights the scene, but the background is black.
    bool atmosphere; // Air that the sun lights, in place of the colours.
    uint8_t reserved[2];
    CirName texture; // A panorama or a cube map, in place of either. 0: none.
} CirSky;

typedef struct CirReflectionProbe {
    CirVec3 size;         // Of its box, in metres. The entity's scale plays no part.
    CirVec3 offset;       // From the middle of the box to where it is captured from.
    CirVec3 ambient;      // What lights the surfaces of an interior, in its capture.
    float blend_distance; // It fades out over this many metres outside its box.
    float intensity;
    int32_t priority;
    int32_t revision; // Any change has it captured again.
    bool box_projection;
    bool interior;
    bool continuous;
    uint8_t reserved[1];
} CirReflectionProbe;

// Initialisers with the values that a level gives to keys left out.
// clang-format off
#define CIR_MESH_DEFAULTS                                                                          \
    {.tint = {{1, 1, 1, 1}}, .light_sets = 1, .lod_bias = 1, .cast_shadows = true}
#define CIR_CAMERA_DEFAULTS                                                                        \
    {.fov = 60, .near_distance = 0.1f, .far_distance = 1000, .focus_distance = 10,                 \
     .area = {{0, 0, 1, 1}}}
#define CIR_LIGHT_DEFAULTS {.color = {{1, 1, 1}}, .intensity = 3, .outer_angle = 45, .light_sets = 1}
#define CIR_SKY_DEFAULTS                                                                           \
    {.zenith = {{0.22f, 0.36f, 0.65f}}, .horizon = {{0.60f, 0.66f, 0.74f}},                        \
     .ground = {{0.20f, 0.18f, 0.16f}}, .intensity = 1, .haze = 1, .sun_size = 1.2f}
#define CIR_REFLECTION_PROBE_DEFAULTS                                                              \
    {.size = {{10, 10, 10}}, .blend_distance = 1, .intensity = 1, .box_projection = true}
// clang-format on

extern const CirComponentType cir_mesh_component;
extern const CirComponentType cir_camera_component;
extern const CirComponentType cir_environment_component;
extern const CirComponentType cir_light_component;
extern const CirComponentType cir_sky_component;
extern const CirComponentType cir_reflection_probe_component;
