# 1,000 skeletons of 64 bones, each under a tree that blends two clips. Godot ticks them itself.
extends "common.gd"

const BONES = 64
const KEYS = 30

var skeletons := []

func make_clip(index: int) -> Animation:
	var axis := Vector3.RIGHT if index == 0 else Vector3.BACK
	var clip := Animation.new()
	clip.loop = true
	for bone in BONES:
		var track := clip.add_track(Animation.TYPE_TRANSFORM)
		clip.track_set_path(track, "skeleton:bone%d" % bone)
		for key in KEYS:
			var seconds := float(key) / KEYS
			var sway := sin(TAU * seconds + 0.1 * bone + index)
			var offset := Vector3.UP * (0.1 + 0.01 * sway)
			clip.transform_track_insert_key(track, seconds, offset, Quat(axis, sway / 2), Vector3.ONE)
	return clip

func make_skeleton() -> Skeleton:
	var skeleton := Skeleton.new()
	skeleton.name = "skeleton"
	skeleton.add_bone("bone0")
	for bone in range(1, BONES):
		skeleton.add_bone("bone%d" % bone)
		skeleton.set_bone_parent(bone, 0 if bone % 9 == 1 else bone - 1)
	return skeleton

func make_tree() -> AnimationTree:
	var nodes := AnimationNodeBlendTree.new()
	nodes.add_node("both", AnimationNodeBlend2.new())
	nodes.connect_node("output", 0, "both")
	for index in 2:
		var sample := AnimationNodeAnimation.new()
		sample.animation = "clip%d" % index
		nodes.add_node(sample.animation, sample)
		nodes.connect_node("both", index, sample.animation)

	var tree := AnimationTree.new()
	tree.tree_root = nodes
	tree.anim_player = "../clips"
	return tree

func add_character(clips: Array, seconds: float) -> void:
	var player := AnimationPlayer.new()
	player.name = "clips"
	for index in 2:
		player.add_animation("clip%d" % index, clips[index])

	var character := Spatial.new()
	var tree := make_tree()
	skeletons.append(make_skeleton())
	for part in [skeletons.back(), player, tree]:
		character.add_child(part)
	add_child(character)

	tree.set("parameters/both/blend_amount", 0.5)
	tree.active = true
	tree.advance(0)
	tree.advance(seconds)

func _ready() -> void:
	warm = 10
	timed = 100
	var clips := [make_clip(0), make_clip(1)]

	# The trees have had one tick more than this script by the time that it checks them.
	for index in 1000:
		add_character(clips, 1 + 0.001 * index - 1.0 / 60)

func check() -> float:
	var sum := 0.0
	for skeleton in skeletons.slice(0, 99):
		for bone in BONES:
			sum += skeleton.get_bone_global_pose(bone).origin.dot(Vector3(1, 2, 3))
	return sum / (100 * BONES)
