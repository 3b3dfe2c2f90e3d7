// Cuts leaves out of any mesh.
extend = "core/shaders/passes.shader"
surface = "materials/leaves.glsl"
parameters = { alpha = "mask" double_sided = true }
