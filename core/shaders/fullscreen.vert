#version 450
// One triangle that covers the target, on the far plane.

layout(location = 0) out vec2 uv; // (0, 0) is the top left.

void main()
{
    uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
    gl_Position = vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 1.0, 1.0);
}
