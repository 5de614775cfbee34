## A battle screen: hp bars, the story, and a button for each move with its chance of a win.
extends VBoxContainer

const SIDE_COLOURS := {"heroes": Color("56b4e9"), "monsters": Color("e69f00")}

@export_file("*.yaml") var path := "res://examples/troll-bridge.yaml"

var _fight: SkirmishFight
var _battle: SkirmishBattle


func _ready() -> void:
	_fight = SkirmishFight.open(path)
	if _fight.error:
		$Title.text = _fight.error.message
		return
	$Title.text = _fight.title
	_start()


func _start() -> void:
	$Story.clear()
	_clear($Choices)
	_battle = _fight.start({"seed": randi(), "humans": ["heroes"]})
	_battle.told.connect(_on_told)
	_battle.choice_needed.connect(_on_choice_needed)
	_battle.ended.connect(_on_ended)
	_battle.play_on()


func _on_told(line: Dictionary) -> void:
	$Story.add_text("      ".repeat(line.depth) + line.text + "\n")
	_show_fighters()


func _on_choice_needed(choices: Array) -> void:
	var buttons := choices.map(func(choice: Dictionary) -> Button: return _add_button(choice.label, _choose.bind(choice)))
	buttons[0].grab_focus()
	$Odds.text = "Working out the odds…"
	var hints: Array = await _battle.hints()
	if hints.is_empty() or not is_same(choices, _battle.state.choices):
		return
	$Odds.text = "Your chance of a win after each move, with perfect play from then on:"
	for i in hints.size():
		buttons[i].text += "   %s%.1f%%" % ["about " if hints[i].estimated else "", 100 * hints[i].chance]


func _choose(choice: Dictionary) -> void:
	_clear($Choices)
	_battle.apply(choice)
	_battle.play_on()


func _on_ended(outcome: String) -> void:
	$Odds.text = {"win": "You win.", "loss": "You lose.", "draw": "A draw."}[outcome]
	_add_button("Fight again", _start).grab_focus()


func _show_fighters() -> void:
	_clear($Fighters)
	for fighter: Dictionary in _battle.state.fighters:
		var bar := ProgressBar.new()
		bar.max_value = fighter.max_hp
		bar.value = fighter.hp
		bar.show_percentage = false
		bar.custom_minimum_size = Vector2(320, 24)
		var fill := StyleBoxFlat.new()
		fill.bg_color = SIDE_COLOURS[fighter.side]
		bar.add_theme_stylebox_override("fill", fill)
		var statuses: Array = fighter.statuses.map(func(status: Dictionary) -> String: return status.name)
		_add_label(fighter.name)
		$Fighters.add_child(bar)
		_add_label("%d / %d   %s" % [fighter.hp, fighter.max_hp, ", ".join(statuses)])


func _add_label(text: String) -> void:
	var label := Label.new()
	label.text = text
	$Fighters.add_child(label)


func _add_button(text: String, pressed: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.custom_minimum_size = Vector2(200, 44)
	button.pressed.connect(pressed)
	$Choices.add_child(button)
	return button


func _clear(container: Node) -> void:
	for child in container.get_children():
		container.remove_child(child)
		child.queue_free()
