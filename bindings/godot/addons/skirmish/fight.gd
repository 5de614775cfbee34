## A fight file, loaded and checked. It never changes: [method edit] gives another.
##
## A call that fails sets [member error], reports it to the debugger, and gives an empty result.
class_name SkirmishFight
extends RefCounted

const Link := preload("link.gd")
const Worker := preload("worker.gd")

## Why the fight could not be loaded, or why the latest call failed: code, message, hint, file, line, column.
var error := {}
var title := ""
## Those who fight, in order: name, definition, side, wave, tactics, actions, stats.
var fighters := []
## All that the files define, by kind: fighters, actions, statuses, stats, params and so on.
var names := {}

var _files := {}
var _root := ""
var _main := ""
var _edits := []
var _worker: Worker


## Loads a fight and its includes, as from "res://fights/boss.yaml". [param edits] apply at once, so a bestiary
## can be given its sides.
static func open(path: String, edits := {}) -> SkirmishFight:
	var fight := SkirmishFight.new()
	fight._root = path.get_slice("://", 0) + "://" if "://" in path else ""
	fight._main = path.trim_prefix(fight._root)
	fight._load([edits.duplicate(true)], true)
	return fight


## A changed copy. The keys are heroes, monsters, declare, set, tactics and rules.
func edit(edits: Dictionary) -> SkirmishFight:
	var fight := SkirmishFight.new()
	fight._files = _files
	fight._root = _root
	fight._main = _main
	fight._load(_edits + [edits.duplicate(true)], false)
	return fight


## A battle that has not begun. The options are seed, humans and opponent, and those of [method odds].
func start(options := {}) -> SkirmishBattle:
	return SkirmishBattle.new(_files, _root, [_loading(), Link.request("start", options)])


## Goes on from [method SkirmishBattle.save].
func restore(save: String, options := {}) -> SkirmishBattle:
	return start(options.merged({"save": save}))


## Await it. The options are approach, seed, fights, precision, effort, max_turns, memory, threads and only_win.
func odds(options := {}) -> Dictionary:
	var answer: Dictionary = await _worker.ask([_loading()], [Link.request("odds", options)])
	return JSON.parse_string(answer.reply) if _note(answer.error) else {}


## Ends the calls that are being awaited, with the error "cancelled".
func cancel() -> void:
	_worker.cancel()


func _loading() -> PackedStringArray:
	return Link.request("load", {"main": _main, "edits": _edits})


func _load(edits: Array, reads_disk: bool) -> void:
	_edits = edits
	_worker = Worker.new(_files, _root)
	var link := Link.new(_files, _root, reads_disk)
	link.run(_loading())
	var reply := "" if link.error else link.run(Link.request("describe"))
	if not _note(link.error):
		return
	var described: Dictionary = JSON.parse_string(reply)
	title = described.title
	fighters = described.fighters
	names = described.names
	if reads_disk:
		for warning: Dictionary in described.warnings:
			push_warning(Link.describe(warning))


func _note(failure: Dictionary) -> bool:
	error = failure
	if error and error.code != "cancelled":
		push_error(Link.describe(error))
	return error.is_empty()
