// The metal-roughness material of glTF. Imported models use it, as does a material that names no
// other shader. Colours are linear, and each texture multiplies the parameter of the same name.

parameters = {
    base_color = [1 1 1 1]
    metallic = { default = 0 min = 0 max = 1 }
    roughness = { default = 0.5 min = 0 max = 1 }
    emissive = { default = [0 0 0] min = 0 }
    emissive_strength = { default = 1 min = 0 }
    normal_scale = 1
    occlusion_strength = { default = 1 min = 0 max = 1 }
    alpha = { choices = ["opaque" "mask" "blend"] }
    alpha_cutoff = { default = 0.5 min = 0 }
    double_sided = false
    unlit = false
}

textures = {
    base_color_texture = { usage = "color" }
    metallic_roughness_texture = { usage = "data" } // Roughness in green, metal in blue.
    normal_texture = { usage = "normal" }
    occlusion_texture = { usage = "data" } // In red.
    emissive_texture = { usage = "color" }
}

// A pass is compiled and drawn only if the render_config has its layer.
passes = [
    { layer = "opaque" fragment = "core/shaders/lit.frag" when = { alpha = ["opaque" "mask"] } }
    { layer = "transparent" fragment = "core/shaders/lit.frag" when = { alpha = "blend" } blend = "alpha" }

    { layer = "unlit" fragment = "core/shaders/unlit.frag" when = { alpha = ["opaque" "mask"] } }
    { layer = "unlit" fragment = "core/shaders/unlit.frag" when = { alpha = "blend" } blend = "alpha" }
]
