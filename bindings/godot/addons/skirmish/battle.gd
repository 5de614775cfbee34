## One fight in progress, from [method SkirmishFight.start].
##
## A call that fails changes nothing. It sets [member error], reports it to the debugger, and gives false or an
## empty result. Numbers arrive as floats, as from any JSON.
class_name SkirmishBattle
extends RefCounted

## For each event of a step, such as {"event": "damage", "target": "troll", ...}.
signal happened(event: Dictionary)
## For each line of a step's story: kind, depth, fighter, text, why.
signal told(line: Dictionary)
## A person has to choose one of these, and [method apply] it.
signal choice_needed(choices: Array)
## With "win", "loss" or "draw", as the heroes see it.
signal ended(outcome: String)

const Link := preload("link.gd")
const Worker := preload("worker.gd")

## Why the latest call failed; empty if it did not.
var error := {}
## Where it stands: outcome, round, wave, chooser, waits, choices, refused, shared, fighters.
var state := {}

var _link: Link
var _worker: Worker
var _history: Array[PackedStringArray] = []


func _init(files: Dictionary, root: String, opening: Array[PackedStringArray]) -> void:
	_link = Link.new(files, root)
	_worker = Worker.new(files, root)
	for asked in opening:
		_run(asked)
		if error:
			_link = null
			return
	_history = opening
	state = JSON.parse_string(_run(Link.request("view")))


## Await it. One step by the rules: whoever is choosing follows its tactics, or else plays perfectly.
func step() -> bool:
	var reply := _change("step", {"quick": true})
	if reply != "null":
		return _announce(reply)
	var length := _history.size()
	var index: int = await best_choice()
	return index >= 0 and length == _history.size() and apply(index)


## Await it. Steps, once a frame, until a person has to choose or the battle ends.
func play_on() -> bool:
	while state.get("outcome") == "open" and not state.waits:
		if not await step():
			return false
		await (Engine.get_main_loop() as SceneTree).process_frame
	return _note({} if _link else Link.CLOSED)


## Makes a move: one of the state's choices, its index, or the name of an action and perhaps of a target.
func apply(choice: Variant, target := "") -> bool:
	var move := {"index": choice.get("index", -1) if choice is Dictionary else choice}
	if choice is String or choice is StringName:
		move = {"action": choice, "target": target} if target else {"action": choice}
	return _announce(_change("apply", move))


## Takes back a person's latest move, with the same dice to come. False if there is none.
func undo() -> bool:
	return _change("undo") == "true"


## Writes hp or a declared stat; a shared one if [param fighter] is "". It ends the record.
func set_stat(fighter: String, stat: String, value: float) -> bool:
	var arguments := {"stat": stat, "value": value}
	if fighter:
		arguments.fighter = fighter
	return _change("set_stat", arguments) != ""


## The state and its dice, for [method SkirmishFight.restore].
func save() -> String:
	return _run(Link.request("save"))


## The files, the seed and the moves, for the command [code]skirmish replay[/code].
func record() -> String:
	return _run(Link.request("record"))


## Await it. The odds from here; the dice to come are not seen.
func odds(options := {}) -> Dictionary:
	return await _ask("odds", options, {})


## Await it. The index of the chooser's best move, or -1 after a failure.
func best_choice() -> int:
	return await _ask("best_choice", {}, -1)


## Await it. What each of the state's choices is worth: chance, cost, estimated.
func hints() -> Array:
	return await _ask("hints", {}, [])


## Ends the calls that are being awaited, with the error "cancelled".
func cancel() -> void:
	_worker.cancel()


## Cancels, and frees its memory now. Later calls fail with the error "closed".
func close() -> void:
	cancel()
	_link = null


func _run(asked: PackedStringArray) -> String:
	var reply := _link.run(asked) if _link else ""
	_note(_link.error if _link else Link.CLOSED)
	return reply


func _change(operation: String, arguments := {}) -> String:
	var asked := Link.request(operation, arguments)
	var reply := _run(asked)
	if not error:
		_history.append(asked)
		state = JSON.parse_string(_run(Link.request("view")))
	return reply


func _announce(reply: String) -> bool:
	if not reply:
		return false
	var told_step: Dictionary = JSON.parse_string(reply)
	var after := state
	for event: Dictionary in told_step.events:
		happened.emit(event)
	for line: Dictionary in told_step.story:
		told.emit(line)
	if after.waits:
		choice_needed.emit(after.choices)
	elif after.outcome != "open" and told_step.events:
		ended.emit(after.outcome)
	return true


func _ask(operation: String, options: Dictionary, nothing: Variant) -> Variant:
	if not _note({} if _link else Link.CLOSED):
		return nothing
	var answer: Dictionary = await _worker.ask(_history, [Link.request(operation, options)])
	return JSON.parse_string(answer.reply) if _note(answer.error) else nothing


func _note(failure: Dictionary) -> bool:
	error = failure
	if error and error.code != "cancelled":
		push_error(Link.describe(error))
	return error.is_empty()
