// One stage of stages.shader: where it samples its image, and the colour that it gives.
#ifndef STAGES_STAGE_GLSL
#define STAGES_STAGE_GLSL

const int IMAGE_NONE = 0; // The stage is not used.
const int IMAGE_WHITE = 1;
const int IMAGE_LIGHTMAP = 2;
const int IMAGE_TEXTURE = 3;
const int IMAGE_FRAMES = 4; // Stacked from the top down.
const int IMAGE_CLAMPED_FRAMES = 5;

const int BY_UV = 0;
const int BY_LIGHT_UV = 1;
const int BY_REFLECTION = 2;
const int BY_CLOUDS = 3;
const int BY_BOX = 4; // Six frames, which face +X, -X, +Y, -Y, +Z and -Z in the map.

const int KEEP_ALL = 0;
const int KEEP_ABOVE_ZERO = 1;
const int KEEP_BELOW_HALF = 2;
const int KEEP_FROM_HALF = 3;

const int VERTEX_UNUSED = 0;
const int VERTEX_TIMES = 1;
const int VERTEX_ONE_MINUS = 2;

const float FULL_TURN = 6.28318531;

// Constants, so that a material pays only for what it uses.
struct StageKind {
    int image;
    int mapping;
    int source; // The factors of its blend: see fold.glsl.
    int target;
    int cut;
    int vertex_color;
    int vertex_alpha;
    bool has_waves; // It needs the last five of its values.
};

// A wave is its base, amplitude, phase and frequency.
struct StageValues {
    mat2x4 transform;
    vec4 color;
    vec2 frames; // How many, and how many a second.
    vec4 drift;  // The scroll in a second, and the point that it turns and stretches about.
    vec4 shapes; // Of the next three waves; and the degrees that it turns in a second.
    vec4 color_wave;
    vec4 alpha_wave;
    vec4 stretch;
    vec4 turbulence;
};

uniform Stages {
    float vertex_brightness;
    float units_per_metre;
    float cloud_height;
} stages;

// The shapes are sine, triangle, square, sawtooth and inverse sawtooth.
float wave_value(vec4 wave, float shape)
{
    float phase = fract(wave.z + wave.w * frame.time);
    float triangle = 1.0 - 4.0 * abs(fract(phase + 0.25) - 0.5);
    vec4 others = vec4(triangle, 1.0 - 2.0 * step(0.5, phase), phase, 1.0 - phase);
    float value = dot(others, vec4(equal(vec4(shape), vec4(1.0, 2.0, 3.0, 4.0))));
    return wave.x + wave.y * (value + sin(FULL_TURN * phase) * float(shape == 0.0));
}

// With Z up.
vec3 in_map_axes(vec3 direction)
{
    return vec3(direction.x, -direction.z, direction.y);
}

// Clouds lie on a sphere around a small planet, on which the eye stands.
vec2 cloud_uv(vec3 ray)
{
    const float RADIUS = 4096.0;
    float shell = RADIUS + stages.cloud_height;
    float below = RADIUS * ray.z;
    float reach = sqrt(below * below + shell * shell - RADIUS * RADIUS) - below;
    return acos(ray.xy * (reach / shell));
}

// The place in a side of the box, and which side that is.
vec3 box_place(vec3 ray)
{
    vec3 size = abs(ray);
    vec3 way = sign(ray);
    vec4 along_x = vec4(-ray.y * way.x, -ray.z, size.x, 0.5 - 0.5 * way.x);
    vec4 along_y = vec4(ray.x * way.y, -ray.z, size.y, 2.5 - 0.5 * way.y);
    vec4 along_z = vec4(-ray.y, ray.x * way.z, size.z, 4.5 - 0.5 * way.z);

    vec4 side = mix(along_x, along_y, bvec4(size.y > size.x));
    side = mix(side, along_z, bvec4(size.z > side.z));
    return vec3(0.5 + 0.5 * side.xy / side.z, side.w);
}

vec2 plain_uv(int mapping, vec3 ray)
{
    if (mapping == BY_REFLECTION) {
        vec3 reflected = reflect(ray, in_map_axes(unit_length(vertex_world_normal)));
        return 0.5 + vec2(0.5, -0.5) * reflected.yz;
    }
    if (mapping == BY_CLOUDS) {
        return cloud_uv(ray);
    }
    return mapping == BY_LIGHT_UV ? vertex_uvs.zw : vertex_uvs.xy;
}

vec2 waved_uv(StageValues values, vec2 uv)
{
    float angle = -FULL_TURN * fract(values.shapes.w * frame.time / 360.0);
    float stretch = wave_value(values.stretch, values.shapes.z);
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vec2 turned = turn * (uv - values.drift.zw) / (abs(stretch) < 1e-3 ? 1e-3 : stretch);

    vec3 place = in_map_axes(vertex_world_position) * (stages.units_per_metre / 1024.0);
    float phase = fract(values.turbulence.z + values.turbulence.w * frame.time);
    vec2 ripple = sin(FULL_TURN * (vec2(place.x + place.z, place.y) + phase));
    return values.drift.zw + turned + ripple * values.turbulence.y;
}

// It keeps half a texel of its level away from the frames above and below.
vec4 frame_texel(sampler2D image, vec2 uv, float index, float count, float level)
{
    vec2 size = vec2(textureSize(image, 0)) / vec2(1.0, count);
    vec2 margin = min(0.5 * exp2(ceil(level)) / size, 0.5);
    vec2 inside = clamp(uv, margin, 1.0 - margin);
    return textureLod(image, vec2(inside.x, (index + inside.y) / count), level);
}

vec4 animated_texel(StageKind kind, StageValues values, sampler2D image, vec2 uv)
{
    float count = values.frames.x;
    vec2 texels = uv * vec2(textureSize(image, 0)) / vec2(1.0, count);
    float level = log2(max(max(length(dFdx(texels)), length(dFdy(texels))), 1.0));
    float index = floor(fract(values.frames.y * frame.time / count) * count);
    return frame_texel(image, kind.image == IMAGE_FRAMES ? fract(uv) : uv, index, count, level);
}

vec4 stage_texel(StageKind kind, StageValues values, sampler2D image)
{
    vec3 ray = in_map_axes(-direction_to_eye(vertex_world_position));
    if (kind.mapping == BY_BOX) {
        vec3 place = box_place(ray);
        return frame_texel(image, place.xy, place.z, 6.0, 0.0);
    }

    vec3 given = vec3(plain_uv(kind.mapping, ray), 1.0);
    vec2 uv = vec2(dot(values.transform[0].xyz, given), dot(values.transform[1].xyz, given));
    if (kind.has_waves) {
        uv = waved_uv(values, uv);
    }
    uv += fract(values.drift.xy * frame.time);

    if (kind.image == IMAGE_TEXTURE) {
        return texture(image, uv);
    }
    return animated_texel(kind, values, image, uv);
}

// A lightmap's colour is what the light is to be multiplied by.
vec4 stage_color(StageKind kind, StageValues values, sampler2D image)
{
    vec4 color = values.color;
    if (kind.image >= IMAGE_TEXTURE) {
        color *= stage_texel(kind, values, image);
    }
    if (kind.has_waves) {
        color.rgb *= clamp(wave_value(values.color_wave, values.shapes.x), 0.0, 1.0);
        color.a *= clamp(wave_value(values.alpha_wave, values.shapes.y), 0.0, 1.0);
    }

    if (kind.vertex_color == VERTEX_TIMES) {
        color.rgb *= vertex_color.rgb * stages.vertex_brightness;
    } else if (kind.vertex_color == VERTEX_ONE_MINUS) {
        color.rgb *= 1.0 - vertex_color.rgb;
    }
    if (kind.vertex_alpha != VERTEX_UNUSED) {
        color.a *= kind.vertex_alpha == VERTEX_TIMES ? vertex_color.a : 1.0 - vertex_color.a;
    }
    return color;
}

bool is_kept(int cut, float opacity)
{
    return cut == KEEP_ALL || (cut == KEEP_ABOVE_ZERO && opacity > 0.002) ||
           (cut == KEEP_BELOW_HALF && opacity < 0.5) || (cut == KEEP_FROM_HALF && opacity >= 0.5);
}

#endif
