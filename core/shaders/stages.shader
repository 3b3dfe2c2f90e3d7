// A surface made of up to five images that are blended in turn, as Quake 3's scripts describe one.
// The importer of maps writes its materials: see docs/compiled_maps.md.

extend = "core/shaders/passes.shader"
surface = "core/shaders/stages/surface.glsl"

// stages/stage.glsl says what each stage's parameters mean, and names their numbers.
parameters = {
    matte = true
    vertex_brightness = 1 // What a stage's use of the vertex colour is multiplied by.
    units_per_metre = 32
    cloud_height = 512 // In those units.

    image_1 = 0  mapping_1 = 0  source_1 = 1  target_1 = 0  cut_1 = 0
    vertex_color_1 = 0  vertex_alpha_1 = 0  has_waves_1 = false
    color_1 = [1 1 1 1]  frames_1 = [1 0]  drift_1 = [0 0 0 0]  shapes_1 = [0 0 0 0]
    color_wave_1 = [1 0 0 0]  alpha_wave_1 = [1 0 0 0]  stretch_1 = [1 0 0 0]  turbulence_1 = [0 0 0 0]

    image_2 = 0  mapping_2 = 0  source_2 = 1  target_2 = 0  cut_2 = 0
    vertex_color_2 = 0  vertex_alpha_2 = 0  has_waves_2 = false
    color_2 = [1 1 1 1]  frames_2 = [1 0]  drift_2 = [0 0 0 0]  shapes_2 = [0 0 0 0]
    color_wave_2 = [1 0 0 0]  alpha_wave_2 = [1 0 0 0]  stretch_2 = [1 0 0 0]  turbulence_2 = [0 0 0 0]

    image_3 = 0  mapping_3 = 0  source_3 = 1  target_3 = 0  cut_3 = 0
    vertex_color_3 = 0  vertex_alpha_3 = 0  has_waves_3 = false
    color_3 = [1 1 1 1]  frames_3 = [1 0]  drift_3 = [0 0 0 0]  shapes_3 = [0 0 0 0]
    color_wave_3 = [1 0 0 0]  alpha_wave_3 = [1 0 0 0]  stretch_3 = [1 0 0 0]  turbulence_3 = [0 0 0 0]

    image_4 = 0  mapping_4 = 0  source_4 = 1  target_4 = 0  cut_4 = 0
    vertex_color_4 = 0  vertex_alpha_4 = 0  has_waves_4 = false
    color_4 = [1 1 1 1]  frames_4 = [1 0]  drift_4 = [0 0 0 0]  shapes_4 = [0 0 0 0]
    color_wave_4 = [1 0 0 0]  alpha_wave_4 = [1 0 0 0]  stretch_4 = [1 0 0 0]  turbulence_4 = [0 0 0 0]

    image_5 = 0  mapping_5 = 0  source_5 = 1  target_5 = 0  cut_5 = 0
    vertex_color_5 = 0  vertex_alpha_5 = 0  has_waves_5 = false
    color_5 = [1 1 1 1]  frames_5 = [1 0]  drift_5 = [0 0 0 0]  shapes_5 = [0 0 0 0]
    color_wave_5 = [1 0 0 0]  alpha_wave_5 = [1 0 0 0]  stretch_5 = [1 0 0 0]  turbulence_5 = [0 0 0 0]
}

// They are blended as they are shown, so none is decoded.
textures = {
    texture_1 = { usage = "data" }
    texture_2 = { usage = "data" }
    texture_3 = { usage = "data" }
    texture_4 = { usage = "data" }
    texture_5 = { usage = "data" }
}
