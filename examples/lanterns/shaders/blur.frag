#version 450
// One step of the glow: a soft copy of the source, at the size of the target.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 radiance;

layout(constant_id = 0) const float threshold = 0.0; // Only light above this is kept.

uniform sampler2D source;
uniform Pass {
    vec2 target_size;
};

void main()
{
    vec2 spacing = 0.75 / min(target_size, vec2(textureSize(source, 0)));
    vec3 sum = vec3(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec3 light = min(texture(source, uv + vec2(x, y) * spacing).rgb, 30.0);
            float brightest = max(max(light.r, light.g), max(light.b, 1e-4));
            float kept = max(brightest - threshold, 0.0) / brightest;
            sum += light * kept * float((2 - abs(x)) * (2 - abs(y)));
        }
    }
    radiance = vec4(sum / 16.0, 0.0);
}
