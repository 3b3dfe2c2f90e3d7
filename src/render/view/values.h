// render/view/values.h: what the engine gives to shaders in each view, by name.
//
// A shader declares the ones that it wants in any uniform block; core/shaders/frame.glsl has them
// all. Values are kept as rows of four floats, and converted to whatever layout a block has.
#pragma once

#include "cirrate/types.h"
#include "render/features.h"

enum {
    CIR_MAX_CASCADES = 4,
    CIR_MAX_SHADOWED_LIGHTS = 32, // Point and spot lights, in one view.
};

// (name, numbers in a row, rows in an item, items)
#define CIR_VIEW_VALUES(VALUE)                                                                     \
    VALUE(view, 4, 4, 1)                                                                           \
    VALUE(projection, 4, 4, 1)                                                                     \
    VALUE(view_projection, 4, 4, 1)                                                                \
    VALUE(inverse_view, 4, 4, 1)                                                                   \
    VALUE(inverse_projection, 4, 4, 1)                                                             \
    VALUE(camera_position, 3, 1, 1)                                                                \
    VALUE(main_camera_position, 3, 1, 1)                                                           \
    VALUE(eye, 4, 1, 1)                                                                            \
    VALUE(camera_near, 1, 1, 1)                                                                    \
    VALUE(camera_far, 1, 1, 1)                                                                     \
    VALUE(lens_blur, 1, 1, 1)                                                                      \
    VALUE(focus_distance, 1, 1, 1)                                                                 \
    VALUE(jitter, 2, 1, 1)                                                                         \
    VALUE(jitter_phase, 1, 1, 1)                                                                   \
    VALUE(history_length, 1, 1, 1)                                                                 \
    VALUE(previous_view_projection, 4, 4, 1)                                                       \
    VALUE(reprojection, 4, 4, 1)                                                                   \
    VALUE(time, 1, 1, 1)                                                                           \
    VALUE(frame_number, 1, 1, 1)                                                                   \
    VALUE(viewport_size, 2, 1, 1)                                                                  \
    VALUE(target_mip, 1, 1, 1)                                                                     \
    VALUE(target_layer, 1, 1, 1)                                                                   \
    VALUE(target_size, 2, 1, 1)                                                                    \
    VALUE(sky_zenith, 3, 1, 1)                                                                     \
    VALUE(sky_horizon, 3, 1, 1)                                                                    \
    VALUE(sky_ground, 3, 1, 1)                                                                     \
    VALUE(sky_visible, 1, 1, 1)                                                                    \
    VALUE(sky_kind, 1, 1, 1)                                                                       \
    VALUE(sky_layer, 1, 1, 1)                                                                      \
    VALUE(sky_version, 1, 1, 1)                                                                    \
    VALUE(sky_scale, 3, 1, 1)                                                                      \
    VALUE(sky_turn, 2, 1, 1)                                                                       \
    VALUE(sky_albedo, 3, 1, 1)                                                                     \
    VALUE(sky_haze, 1, 1, 1)                                                                       \
    VALUE(sky_sun_size, 1, 1, 1)                                                                   \
    VALUE(features, 1, 1, CIR_FEATURE_COUNT)                                                       \
    VALUE(shadow_light_count, 1, 1, 1)                                                             \
    VALUE(shadow_sampling, 4, 1, 1)                                                                \
    VALUE(shadow_view_depth, 4, 1, 1)                                                              \
    VALUE(shadow_pixel_size, 4, 1, 1)                                                              \
    VALUE(shadow_cascade_fades, 4, 1, 1)                                                           \
    VALUE(shadow_cascade_ends, 4, 1, 1)                                                            \
    VALUE(shadow_sun_axes, 4, 1, 3)                                                                \
    VALUE(shadow_cascade_boxes, 4, 1, CIR_MAX_CASCADES)                                            \
    VALUE(shadow_cascade_tiles, 4, 1, CIR_MAX_CASCADES)                                            \
    VALUE(shadow_light_positions, 4, 1, CIR_MAX_SHADOWED_LIGHTS)                                   \
    VALUE(shadow_light_rights, 4, 1, CIR_MAX_SHADOWED_LIGHTS)                                      \
    VALUE(shadow_light_downs, 4, 1, CIR_MAX_SHADOWED_LIGHTS)                                       \
    VALUE(shadow_light_tiles, 4, 1, CIR_MAX_SHADOWED_LIGHTS * 3)                                   \
    VALUE(sun_direction, 3, 1, 1)                                                                  \
    VALUE(sun_color, 3, 1, 1)                                                                      \
    VALUE(sun_light_sets, 1, 1, 1)                                                                 \
    VALUE(sun_count, 1, 1, 1)                                                                      \
    VALUE(light_grid_rows, 4, 1, 4)                                                                \
    VALUE(light_grid_mapping, 3, 1, 1)                                                             \
    VALUE(light_grid_last, 3, 1, 1)

#define CIR_VIEW_VALUE_MEMBER(name, components, columns, items) CirVec4 name[(columns) * (items)];

typedef struct CirViewValues {
    CIR_VIEW_VALUES(CIR_VIEW_VALUE_MEMBER)
} CirViewValues;

enum {
    // A frame's table of rows holds these, and then one row for each of the config's settings.
    CIR_VIEW_ROW_COUNT = sizeof(CirViewValues) / sizeof(CirVec4)
};
