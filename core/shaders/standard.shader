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
    base_color = [1 1 1 1] // Also multiplied by vertex colours and the mesh's tint.
    metallic = { default = 0 min = 0 max = 1 } // 1 for bare metal, 0 for all else.
    roughness = { default = 0.5 min = 0 max = 1 } // 0 is a mirror.
    emissive = { default = [0 0 0] min = 0 } // The light that it gives off.
    emissive_strength = { default = 1 min = 0 }
    normal_scale = 1
    occlusion_strength = { default = 1 min = 0 max = 1 }
    specular = { default = 1 min = 0 max = 1 } // Dims the highlights of lights.
    reflection = { default = 1 min = 0 max = 1 } // Dims what it mirrors of its surroundings.
    mask_channel = { choices = ["red" "alpha"] } // Of the specular and reflection textures.
    translucency = { default = 0 min = 0 max = 1 } // The share of light that shows through.
    detail_strength = { default = 1 min = 0 }
    mapping = { choices = ["uv" "box" "triplanar"] } // The last two need no UVs.
    relief = { choices = ["parallax" "displacement" "bump"] } // How the height texture is shown.
    height_scale = { default = 0.05 min = 0 } // Metres from black to white.

    scroll = [0 0] // Repeats of its textures a second.
    warp = { default = 0 min = 0 } // How far they ripple, in repeats.
    warp_speed = 1
    frames = { default = 1 min = 1 } // Pictures of a flip-book, from the top of an image down.
    frame_rate = { default = 5 min = 0 }

    // With `sky`, the base colour texture is a layer of cloud, and the second is one in front.
    second_scroll = [0 0]
    cloud_scale = { default = 3 min = 0 } // Repeats from overhead to the horizon.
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
    second_texture = { usage = "color" } // The vertices' alpha mixes it into the base colour's.

    // With `sky`: the inside of a box, behind any clouds. The front is towards -Z.
    sky_front = { usage = "color" fallback = "black" }
    sky_back = { usage = "color" fallback = "black" }
    sky_left = { usage = "color" fallback = "black" }
    sky_right = { usage = "color" fallback = "black" }
    sky_top = { usage = "color" fallback = "black" }
    sky_bottom = { usage = "color" fallback = "black" }
}
