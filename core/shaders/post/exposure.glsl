// What light is multiplied by before tone mapping, for a pass that uses the input set `exposure`.
#ifndef POST_EXPOSURE_GLSL
#define POST_EXPOSURE_GLSL

layout(constant_id = 80) const bool has_adapted_eye = false;
uniform sampler2D adapted_eye; // Its red is the stops that the eye has opened by.

uniform Exposure {
    float exposure;
    float adaptation;
} eye;

float scene_exposure()
{
    float stops = has_adapted_eye ? texelFetch(adapted_eye, ivec2(0), 0).r : 0.0;
    return max(eye.exposure, 0.0) * exp2(stops * clamp(eye.adaptation, 0.0, 1.0));
}

#endif
