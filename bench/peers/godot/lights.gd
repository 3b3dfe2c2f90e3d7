# 256 point lights that circle over a floor of cubes.
extends "common.gd"

var lights := []
var homes := []

func _ready() -> void:
	warm = 5
	timed = 20
	view(Vector3(0, 40, 42))
	var grey := material(Color(0.8, 0.8, 0.8))
	var plane := PlaneMesh.new()
	# GLES3 gives an object 8 point lights at most; no 2x2 tile meets more.
	plane.size = Vector2(2, 2)
	for i in 1024:
		place(plane, grey, Vector3(i % 32 * 2 - 31, 0, i / 32 * 2 - 31))
	var box := cube(Vector3(1.5, 1.5, 1.5))
	for i in 256:
		place(box, grey, Vector3(i % 16 * 4 - 30, 0.75, i / 16 * 4 - 30))
		var light := OmniLight.new()
		light.omni_range = 4
		light.light_color = palette(1 + i % 7)
		homes.append(Vector3(i % 16 * 4 - 32, 2, i / 16 * 4 - 32))
		light.translation = homes[i]
		add_child(light)
		lights.append(light)

func step(t: float) -> void:
	for i in 256:
		var a: float = 2.0 * t + 2.4 * i
		lights[i].translation = homes[i] + Vector3(cos(a), 0, sin(a))

# The number of cubes in the scene. GLES2 draws each once for every light, so draws cannot say.
func check() -> float:
	var count := 0
	for node in get_children():
		if node is MeshInstance and node.mesh is CubeMesh:
			count += 1
	return float(count)
