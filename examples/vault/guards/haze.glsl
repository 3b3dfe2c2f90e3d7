const vec3 LINEAR_COLOR = vec3(1.0, 0.74, 0.4);
const float DENSITY = 0.3;

// It thins from the cone's tip, towards its outline, and as it comes near enough to fill the view.
Surface material_surface()
{
    Surface surface = plain_surface();
    vec3 to_eye = frame.camera_position - surface.world_position;
    float facing = abs(dot(surface.world_normal, normalize(to_eye)));
    float near_tip = 1.0 - vertex_uvs.y;

    // The cone's base, which is its only flat part, is left out.
    bool is_base = length(fwidth(surface.world_normal)) < 1e-5;

    surface.base_color = LINEAR_COLOR;
    surface.alpha = is_base ? 0.0 : DENSITY * pow(near_tip, 3.0) * facing * facing;
    surface.alpha *= smoothstep(0.3, 1.5, length(to_eye));
    return surface;
}
