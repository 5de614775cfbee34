## Answers slow questions on another thread. Its session repeats the requests that the game's has run, which
## brings it to the same point, and keeps what it has solved for the next question.
extends RefCounted

const Link := preload("link.gd")

var _files: Dictionary
var _root: String
var _link: Link
var _repeated := 0
var _mutex := Mutex.new()
var _cancellations := 0


func _init(files: Dictionary, root: String) -> void:
	_files = files
	_root = root


## Ends the questions that are open now.
func cancel() -> void:
	_cancellations += 1


## Runs [param history] as far as it is new, then [param questions]. Gives the last "reply", and an "error".
func ask(history: Array[PackedStringArray], questions: Array[PackedStringArray]) -> Dictionary:
	var tree := Engine.get_main_loop() as SceneTree
	# Godot waits for its tasks before it quits.
	if not tree.root.tree_exiting.is_connected(cancel):
		tree.root.tree_exiting.connect(cancel)
	var answer := {}
	var task := WorkerThreadPool.add_task(_work.bind(history.duplicate(), questions, _cancellations, answer), true)
	await tree.process_frame
	while not WorkerThreadPool.is_task_completed(task):
		await tree.process_frame
	WorkerThreadPool.wait_for_task_completion(task)
	return answer


func _work(history: Array, questions: Array, cancellations: int, answer: Dictionary) -> void:
	_mutex.lock()
	if _link == null or _repeated > history.size():
		_link = Link.new(_files, _root)
		_repeated = 0
	_link.goes_on = _goes_on.bind(cancellations)
	for asked: PackedStringArray in history.slice(_repeated) + questions:
		answer.reply = _link.run(asked)
		answer.error = _link.error
		if _link.error:
			_link = null
			break
	_repeated = history.size()
	_mutex.unlock()


func _goes_on(cancellations: int) -> bool:
	return cancellations == _cancellations
