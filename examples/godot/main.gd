extends Node2D


func _ready() -> void:
	print("Walk with the arrow keys.")


func _process(_delta: float) -> void:
	$Status.text = "Coins: %d   Health: %d" % [Score.coins, $Player.health if has_node("Player") else 0]


func _on_restart_pressed() -> void:
	Score.coins = 0
	Score.restarts += 1
	get_tree().reload_current_scene()
