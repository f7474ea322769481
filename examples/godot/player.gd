extends Polygon2D

signal hurt(amount: int)

@export var speed: float = 200.0
var health: int = 100:
	set(value):
		health = clampi(value, 0, 100)


func _physics_process(delta: float) -> void:
	position += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * speed * delta
	for coin: Node2D in get_tree().get_nodes_in_group("coins"):
		if coin.position.distance_to(position) < 24.0:
			coin.queue_free()
			Score.coins += 1
			print("Picked up ", coin.name)


func take_damage(amount: int, times: int = 1) -> int:
	health -= amount * times
	hurt.emit(amount * times)
	return health
