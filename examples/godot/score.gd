extends Node

var coins: int = 0
var restarts: int = 0
