// render/shadows/pose.h: from where a shadow's maps look at the world.
//
// core/shaders/shadows.glsl undoes what is done here, so the two change together.
#pragma once

#include "render/view/lights.h"

enum {
    CIR_SHADOW_MAX_FACES = 6,
    CIR_SHADOW_MAX_TAPS = 4, // A side of the filter. Each is two texels wide.

    // Texels at a map's edge that only the filter reaches, so that it never reads another map.
    CIR_SHADOW_BORDER = CIR_SHADOW_MAX_TAPS + 4,
};

typedef enum CirShadowShape {
    CIR_SHADOW_BOX,  // One cascade of the sun.
    CIR_SHADOW_CONE, // One face.
    CIR_SHADOW_CUBE, // Six: a point light, or a spot too wide for one.
} CirShadowShape;

typedef struct CirShadowPose {
    CirShadowShape shape;
    uint32_t light_sets;
    CirVec3 axes[3]; // Right, down and away from the light.
    CirVec3 origin;  // Where the light is; or the centre of a box, measured along `axes`.
    float reach;     // The range; or half the side of a box.
    float tangent;   // Of half the angle that a face serves.
} CirShadowPose;

typedef struct CirShadowEye {
    mat4s view;
    mat4s projection;
    CirFrustum frustum; // Open towards the light: what lies before the near plane is clamped to it.
} CirShadowEye;

// Fills three axes, of which the last is `direction`.
void cir_shadow_axes(CirVec3 direction, CirVec3 axes[3]);

// Of a point or spot light.
CirShadowPose cir_shadow_pose_of_light(const CirViewLight *light);

bool cir_shadow_poses_face_alike(const CirShadowPose *a, const CirShadowPose *b);
bool cir_shadow_pose_equals(const CirShadowPose *a, const CirShadowPose *b);

// `size` is that of the map, in texels.
CirShadowEye cir_shadow_eye(const CirShadowPose *pose, uint32_t face, uint32_t size);

// For a cone or a cube. The focal length is in texels, and the depth in a map is 1 - near / z.
float cir_shadow_focal_length(const CirShadowPose *pose, uint32_t size);
float cir_shadow_near(const CirShadowPose *pose);

static inline uint32_t cir_shadow_face_count(CirShadowShape shape)
{
    return shape == CIR_SHADOW_CUBE ? CIR_SHADOW_MAX_FACES : 1;
}
