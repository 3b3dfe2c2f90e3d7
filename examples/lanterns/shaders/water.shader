parameters = {
    deep_color = [0.004 0.012 0.02]
    ripple = 0.03
}

passes = [
    { layer = "water" fragment = "shaders/water.frag" }
]
