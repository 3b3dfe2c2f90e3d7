// The metal-roughness material of glTF, and more. Imported models use it, as does a material that
// names no other shader. Colours are linear, and each texture multiplies the parameter of its name.

extend = "core/shaders/passes.shader"
surface = "core/shaders/standard/surface.glsl"

tessellation = {
    control = "core/shaders/standard/displace.tesc"
    evaluation = "core/shaders/standard/displace.tese"
    when = { relief = "displacement" }
    reach = "height_scale"
}

parameters = {
    base_color = [1 1 1 1]
    metallic = { default = 0 min = 0 max = 1 }
    roughness = { default = 0.5 min = 0 max = 1 }
    emissive = { default = [0 0 0] min = 0 }
    emissive_strength = { default = 1 min = 0 }
    normal_scale = 1
    occlusion_strength = { default = 1 min = 0 max = 1 }
    specular = { default = 1 min = 0 max = 1 }
    reflection = { default = 1 min = 0 max = 1 }
    mask_channel = { choices = ["red" "alpha"] } // Of the specular and reflection textures.
    translucency = { default = 0 min = 0 max = 1 }
    detail_strength = { default = 1 min = 0 }
    mapping = { choices = ["uv" "box" "triplanar"] }
    relief = { choices = ["parallax" "displacement" "bump"] }
    height_scale = { default = 0.05 min = 0 } // Metres from black to white.
}

textures = {
    base_color_texture = { usage = "color" part = "color" }
    metallic_roughness_texture = { usage = "data" part = "data" } // Green is rough, blue is metal.
    normal_texture = { usage = "normal" part = "normal" }
    occlusion_texture = { usage = "data" part = "data" } // In red.
    emissive_texture = { usage = "color" }
    specular_texture = { usage = "data" }
    reflection_texture = { usage = "data" }
    height_texture = { usage = "data" part = "height" } // In red. White is the mesh's surface.
    detail_color_texture = { usage = "data" } // Mid grey changes nothing.
    detail_normal_texture = { usage = "normal" }
}
