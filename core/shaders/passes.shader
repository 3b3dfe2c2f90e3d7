// The passes that draw any surface. A shader that extends this file and names a `surface` draws in
// every pipeline, and casts shadows.

parameters = {
    alpha = { choices = ["opaque" "mask" "blend" "dither" "add" "multiply"] }
    alpha_cutoff = { default = 0.5 min = 0 }
    double_sided = false
    unlit = false
    matte = false // It has no highlights and mirrors nothing, which is quicker to draw.
    decal = false // It is drawn in front of the surface that it lies on, and casts no shadow.
    sky = false // It shows the sky, hides what is beyond it, and casts no shadow.
    specular_antialiasing = true
    bounds_margin = { default = 0 min = 0 } // The most that `deform` moves a vertex, in metres.
    detail_distance = { default = 0 min = 0 } // Past it, `is_distant` is true. 0: never.
}

// A pass is compiled and drawn only if the render_config has its layer.
passes = [
    { layer = "shadow_caster" when = { alpha = "opaque" sky = false decal = false } }
    { layer = "shadow_caster" fragment = "core/shaders/passes/shadow_caster.frag"
      when = { alpha = ["mask" "dither" "blend"] sky = false decal = false } }

    // What a reflection probe sees.
    { layer = "probe" fragment = "core/shaders/passes/probe.frag"
      when = { alpha = ["opaque" "mask" "dither"] sky = false } }
    { layer = "probe" fragment = "core/shaders/passes/probe.frag"
      when = { alpha = ["blend" "add"] sky = false } blend = "premultiplied" }

    // Forward. The other realistic pipelines have the transparent layer too.
    { layer = "opaque" fragment = "core/shaders/passes/opaque.frag"
      when = { alpha = ["opaque" "mask" "dither"] sky = false } }
    { layer = "transparent" fragment = "core/shaders/passes/transparent.frag"
      when = { alpha = ["blend" "add"] sky = false } blend = "premultiplied" }
    { layer = "transparent" fragment = "core/shaders/passes/multiply.frag"
      when = { alpha = "multiply" sky = false } blend = "multiply" }

    // Deferred.
    { layer = "depth_prepass" when = { alpha = "opaque" sky = false } }
    { layer = "depth_prepass" fragment = "core/shaders/passes/depth_prepass.frag"
      when = { alpha = "mask" sky = false } }
    { layer = "gbuffer" fragment = "core/shaders/passes/gbuffer.frag"
      when = { alpha = ["opaque" "mask"] sky = false } }
    { layer = "semi_transparency" fragment = "core/shaders/passes/gbuffer.frag"
      when = { alpha = "dither" sky = false } }

    // Light pre-pass.
    { layer = "normals" fragment = "core/shaders/passes/normals.frag"
      when = { alpha = ["opaque" "mask" "dither"] sky = false } }
    { layer = "relit" fragment = "core/shaders/passes/relit.frag"
      when = { alpha = ["opaque" "mask" "dither"] sky = false } }

    // Toon. Dither blends here, or each of its dots would be outlined.
    { layer = "toon" fragment = "core/shaders/passes/toon.frag"
      when = { alpha = ["opaque" "mask"] sky = false } }
    { layer = "toon" fragment = "core/shaders/passes/toon_decal.frag"
      when = { alpha = ["blend" "dither" "add"] sky = false decal = true } blend = "premultiplied" }
    { layer = "toon" fragment = "core/shaders/passes/toon_decal.frag"
      when = { alpha = "multiply" sky = false decal = true } blend = "multiply" }
    { layer = "toon_transparent" fragment = "core/shaders/passes/toon_transparent.frag"
      when = { alpha = ["blend" "dither" "add"] sky = false decal = false } blend = "premultiplied" }
    { layer = "toon_transparent" fragment = "core/shaders/passes/multiply.frag"
      when = { alpha = "multiply" sky = false decal = false } blend = "multiply" }

    // The test for equal depth leaves out the holes of a cut-out.
    { layer = "velocity" fragment = "core/shaders/passes/velocity.frag" defines = ["MOTION"]
      when = { alpha = ["opaque" "mask" "dither"] sky = false } depth_test = "equal" depth_write = false }

    { layer = "unlit" fragment = "core/shaders/passes/unlit.frag"
      when = { alpha = ["opaque" "mask" "dither"] sky = false } }
    { layer = "unlit" fragment = "core/shaders/passes/unlit.frag"
      when = { alpha = ["blend" "add"] sky = false } blend = "premultiplied" }
    { layer = "unlit" fragment = "core/shaders/passes/multiply.frag"
      when = { alpha = "multiply" sky = false } blend = "multiply" }

    // Faces of the sky come after the fog, so that no pass takes them for walls.
    { layer = "sky_faces" fragment = "core/shaders/passes/sky_face.frag" defines = ["SKY_FACE"] when = { sky = true } }
    { layer = "probe" fragment = "core/shaders/passes/sky_face.frag" defines = ["SKY_FACE"] when = { sky = true } }
    { layer = "unlit" fragment = "core/shaders/passes/sky_face.frag" defines = ["SKY_FACE" "BLACK_SKY"]
      when = { sky = true } }
]
