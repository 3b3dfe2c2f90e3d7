// The dust in a torch's beam, drawn on a cone. It shows from afar which way a guard is facing.
extend = "core/shaders/passes.shader"
surface = "guards/haze.glsl"
parameters = { alpha = "add" unlit = true }
