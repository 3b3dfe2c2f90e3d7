// Draws a .distance_field with an edge one pixel wide at any size, and an outline and a glow.
// Lengths are shares of the field's spread, and together they must fit within it.

extend = "core/shaders/passes.shader"
surface = "core/shaders/distance_field.glsl"

parameters = {
    fill_color = [1 1 1 1]
    weight = { default = 0 min = -1 max = 1 } // Fattens or thins the shape.
    softness = { default = 0 min = 0 max = 1 } // Blurs its edges.
    outline_color = [0 0 0 1]
    outline_width = { default = 0 min = 0 max = 1 } // As a share of the spread.
    glow_color = [1 1 1 0.5]
    glow_width = { default = 0 min = 0 max = 1 } // Beyond the outline, as a share of the spread.

    alpha = "blend"
    unlit = true
    matte = true
}

textures = {
    field = { usage = "data" }
}
