## A session of the library, and the files that it may read. The add-on's classes talk through it.
extends RefCounted

const CLOSED := {"code": "closed", "message": "this battle has been closed"}

## Why the latest call failed; empty if it did not.
var error := {}
## Says whether the work may go on.
var goes_on := func() -> bool: return true

var _session := SkirmishSession.new()
var _files: Dictionary
var _root: String
var _reads_disk: bool


## Paths are below [param root], such as "res://". Files read from there are added to [param files].
func _init(files: Dictionary, root: String, reads_disk := false) -> void:
	_files = files
	_root = root
	_reads_disk = reads_disk


## One operation with its arguments, which can be kept and run again.
static func request(operation: String, arguments := {}) -> PackedStringArray:
	var given := arguments.duplicate()
	if given.get("seed") is int:
		given.seed = String.num_uint64(given.seed)
	return [operation, JSON.stringify(given, "", false, true)]


static func describe(notice: Dictionary) -> String:
	var place := "Skirmish"
	if notice.get("file"):
		place = "%s:%d:%d" % [notice.file, notice.line, notice.column]
	return ("%s: %s\n%s" % [place, notice.message, notice.get("hint", "")]).strip_edges()


## The reply, or "" after a failure.
func run(asked: PackedStringArray) -> String:
	var reply: String = _session.run(asked[0], asked[1], _read, _tell)
	if reply[0] == "0":
		error = {}
		return reply.substr(1)
	error = JSON.parse_string(reply.substr(1))
	if error.get("file") in _files:
		error.file = _root + error.file
	return ""


func _read(path: String) -> Variant:
	if _reads_disk and FileAccess.file_exists(_root + path):
		_files[path] = FileAccess.get_file_as_bytes(_root + path)
	return _files.get(path)


func _tell(kind: String, text: String) -> bool:
	if kind == "notice":
		push_warning(describe(JSON.parse_string(text)))
	return goes_on.call()
