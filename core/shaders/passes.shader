// The passes that draw any surface. A shader that extends this file and names a `surface` draws in
// every pipeline, and casts shadows.

parameters = {
    alpha = { choices = ["opaque" "mask" "blend" "dither"] }
    alpha_cutoff = { default = 0.5 min = 0 }
    double_sided = false
    unlit = false
    sky = false // It shows the sky, hides what is beyond it, and casts no shadow.
    specular_antialiasing = true
    bounds_margin = { default = 0 min = 0 } // The most that `deform` moves a vertex, in metres.
    detail_distance = { default = 0 min = 0 } // Past it, `is_distant` is true. 0: never.
}

// A pass is compiled and drawn only if the render_config has its layer.
passes = [
    { layer = "shadow_caster" when = { alpha = "opaque" } }
    { layer = "shadow_caster" fragment = "core/shaders/passes/shadow_caster.frag" when = { alpha = ["mask" "dither" "blend"] } }

    // What a reflection probe sees.
    { layer = "probe" fragment = "core/shaders/passes/probe.frag" when = { alpha = ["opaque" "mask" "dither"] } }
    { layer = "probe" fragment = "core/shaders/passes/probe.frag" when = { alpha = "blend" } blend = "premultiplied" }

    // Forward. The other realistic pipelines have the transparent layer too.
    { layer = "opaque" fragment = "core/shaders/passes/opaque.frag" when = { alpha = ["opaque" "mask" "dither"] } }
    { layer = "transparent" fragment = "core/shaders/passes/transparent.frag" when = { alpha = "blend" } blend = "premultiplied" }

    // Deferred.
    { layer = "depth_prepass" when = { alpha = "opaque" } }
    { layer = "depth_prepass" fragment = "core/shaders/passes/depth_prepass.frag" when = { alpha = "mask" } }
    { layer = "gbuffer" fragment = "core/shaders/passes/gbuffer.frag" when = { alpha = ["opaque" "mask"] } }
    { layer = "semi_transparency" fragment = "core/shaders/passes/gbuffer.frag" when = { alpha = "dither" } }

    // Light pre-pass.
    { layer = "normals" fragment = "core/shaders/passes/normals.frag" when = { alpha = ["opaque" "mask" "dither"] } }
    { layer = "relit" fragment = "core/shaders/passes/relit.frag" when = { alpha = ["opaque" "mask" "dither"] } }

    // Toon. Dither blends here, or each of its dots would be outlined.
    { layer = "toon" fragment = "core/shaders/passes/toon.frag" when = { alpha = ["opaque" "mask"] } }
    { layer = "toon_transparent" fragment = "core/shaders/passes/toon_transparent.frag"
      when = { alpha = ["blend" "dither"] } blend = "premultiplied" }

    // The test for equal depth leaves out the holes of a cut-out.
    { layer = "velocity" fragment = "core/shaders/passes/velocity.frag" defines = ["MOTION"]
      when = { alpha = ["opaque" "mask" "dither"] } depth_test = "equal" depth_write = false }

    { layer = "unlit" fragment = "core/shaders/passes/unlit.frag" when = { alpha = ["opaque" "mask" "dither"] } }
    { layer = "unlit" fragment = "core/shaders/passes/unlit.frag" when = { alpha = "blend" } blend = "alpha" }
]
