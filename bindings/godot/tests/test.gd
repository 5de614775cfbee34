## The add-on against the program:  godot --headless --path PROJECT --script tests/test.gd -- PROGRAM
extends SceneTree

const TROLL := "res://examples/troll-bridge.yaml"
const ENDLESS := {"approach": "simulate", "fights": 1e12}

var _checks := 0
var _failures := 0


func _initialize() -> void:
	await process_frame
	var finished := 0
	var tests := [_odds, _seeds, _choosing, _saving, _errors, _frames, _demo]
	for test: Callable in tests:
		# A script error ends a function with null.
		if await test.call():
			finished += 1
	_check(finished == tests.size(), "every test reaches its end")
	print("%d of %d checks pass" % [_checks - _failures, _checks])
	SkirmishFight.open(TROLL).odds.call(ENDLESS)  # quitting must not wait for it
	quit(1 if _failures else 0)


func _check(holds: bool, what: String) -> void:
	_checks += 1
	if not holds:
		_failures += 1
		print("FAILED: ", what)


func _native(words: Array) -> String:
	var output := []
	OS.execute(OS.get_cmdline_user_args()[0], words + ["--json"], output)
	return output[0]


func _play_out(battle: SkirmishBattle) -> Array:
	var events := []
	battle.happened.connect(events.append)
	while battle.state.outcome == "open" and await battle.step():
		pass
	return events


func _odds() -> bool:
	var files := Array(DirAccess.get_files_at("res://examples")).filter(func(file): return file.ends_with(".yaml"))
	_check(files.size() > 10, "the examples are there")
	for file: String in files:
		var path := "res://examples/" + file
		var fight := SkirmishFight.open(path, {"tactics": {"heroes": "random", "monsters": "random"}})
		var flags := ["--random", "heroes", "--random", "monsters", "--simulate", "--fights", "200"]
		var wanted = JSON.parse_string(_native(["odds", ProjectSettings.globalize_path(path)] + flags))
		_check(await fight.odds({"approach": "simulate", "fights": 200}) == wanted, file + " has the program's odds")
	return true


func _seeds() -> bool:
	for flags: Array in [[], ["--best", "heroes"]]:
		var lines := _native(["run", "troll-bridge", "--seed", "18446744073709551615"] + flags).strip_edges()
		var fight := SkirmishFight.open(TROLL).edit({"tactics": {"heroes": "best" if flags else "written"}})
		var wanted := Array(lines.split("\n")).slice(1).map(JSON.parse_string)
		_check(await _play_out(fight.start({"seed": -1})) == wanted, "one seed gives the program's fight")
	return true


func _choosing() -> bool:
	var battle := SkirmishFight.open(TROLL).start({"humans": ["heroes"]})
	var offers := []
	battle.choice_needed.connect(offers.append)
	await battle.play_on()
	var before := battle.state
	_check(offers == [before.choices], "the choices are offered once")
	_check(absf((await battle.hints())[0].chance - 0.492407899783575) < 1e-9, "hints are exact")
	_check(await battle.best_choice() == 0, "slash is best")
	_check(battle.apply("firebolt") and battle.state.fighters[0].stats.mana == 10, "a move is made by name")
	_check(battle.undo() and battle.state == before, "and taken back")
	var party := SkirmishFight.open(TROLL).edit({"monsters": ["troll x2"], "declare": ["atk"]}).start()
	_check(party.set_stat("troll_2", "atk", 12) and party.state.fighters[2].stats.atk == 12, "the party is set")
	return true


func _saving() -> bool:
	var fight := SkirmishFight.open(TROLL)
	var battle := fight.start({"seed": 3})
	var outcomes := []
	battle.ended.connect(outcomes.append)
	for i in 4:
		await battle.step()
	var restored := fight.restore(battle.save())
	_check(await _play_out(restored) == await _play_out(battle), "a save goes on as the battle did")
	await battle.step()
	_check(outcomes == [battle.state.outcome], "the end is signalled once")
	return true


func _errors() -> bool:
	Engine.print_error_messages = false
	FileAccess.open("user://año.yaml", FileAccess.WRITE).store_string("title: x\nfigters: {}\n")
	var faulty := SkirmishFight.open("user://año.yaml")
	_check(faulty.error.file == "user://año.yaml" and faulty.error.line == 2, "an error has its place")
	_check(not await faulty.start().step() and await faulty.odds() == {}, "a faulty fight does nothing")
	_check(SkirmishFight.open("res://none.yaml").error.code == "missing-file", "a missing file is named so")
	var battle := SkirmishFight.open(TROLL).start({"humans": ["heroes"]})
	await battle.play_on()
	for move: Variant in [9, "potion", {}, null]:
		_check(not battle.apply(move) and battle.error.code == "bad-input", "a bad move is refused")
	battle.close()
	_check(not battle.apply(0) and await battle.hints() == [] and battle.error.code == "closed", "closed is an error")
	Engine.print_error_messages = true
	return true


func _frames() -> bool:
	var fight := SkirmishFight.open(TROLL)
	var first := Engine.get_process_frames()
	create_timer(0.3).timeout.connect(fight.cancel)
	_check(await fight.odds(ENDLESS) == {} and fight.error.code == "cancelled", "work is cancelled")
	_check(Engine.get_process_frames() > first + 2, "frames go on meanwhile")
	_check((await fight.odds()).method == "exact", "and more work can follow")
	return true


func _demo() -> bool:
	var scene: Node = load("res://demo/battle.tscn").instantiate()
	root.add_child(scene)
	var choices := scene.get_node("Choices")
	while choices.get_child_count() == 0 or choices.get_child(0).text != "Fight again":
		if choices.get_child_count() > 0 and "%" in choices.get_child(0).text:
			choices.get_child(0).pressed.emit()
		await process_frame
	_check("knight uses slash" in scene.get_node("Story").get_parsed_text(), "the demo plays to its end")
	scene.free()
	return true
