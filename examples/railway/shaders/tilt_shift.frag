#version 450
// One half of a blur that grows with the distance from a level band of the picture.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

uniform sampler2D source;
uniform Lens {
    float focus;  // The height of the band, from 0 at the top to 1.
    float spread; // The distance between samples at half a picture from it, in picture heights.
};

void main()
{
#ifdef ACROSS
    vec2 size = vec2(textureSize(source, 0));
    vec2 direction = vec2(size.y / size.x, 0.0);
#else
    vec2 direction = vec2(0.0, 1.0);
#endif
    vec2 stride = direction * spread * smoothstep(0.15, 0.5, abs(uv.y - focus));

    // Alpha gathers the weights.
    vec4 sum = vec4(0.0);
    for (int i = -4; i <= 4; i++) {
        sum += vec4(texture(source, uv + stride * float(i)).rgb, 1.0) * float(5 - abs(i));
    }
    color = sum / sum.a;
}
