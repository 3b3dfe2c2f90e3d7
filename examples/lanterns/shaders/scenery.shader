// Everything above the water. It is drawn twice: upside down for the mirror, and as it is.

parameters = {
    color = [0.5 0.5 0.5]
    roughness = 0.8
    metallic = 0
    style = { choices = ["plain" "paved" "glowing"] } // A glowing mesh shines with its `tint`.
}

passes = [
    { layer = "mirrored" vertex = "shaders/mirrored.vert" fragment = "shaders/scenery.frag"
      defines = ["MIRRORED"] cull = "front" }
    { layer = "opaque" fragment = "shaders/scenery.frag" }
]
