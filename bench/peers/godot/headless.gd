# Marks a script's first tick.
extends Spatial

func _process(_delta: float) -> void:
	printerr("@first")
	get_tree().quit()
