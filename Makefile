# A thin front for CMake and npm. `make` builds the program; the other targets are listed under .PHONY.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
export JOBS

# Builds for other systems compile the dependencies too. Debian has their sources; elsewhere CMake downloads them.
SOURCES ?= $(if $(wildcard /etc/debian_version),$(abspath $(BUILD))/sources)

# usage: $(call cmake,FOLDER,OPTIONS)
cmake = log=$$(cmake -S . -B $(1) --log-level=WARNING --no-warn-unused-cli $(2) $(CMAKE_FLAGS)) || \
  { echo "$$log"; exit 1; }
configure = scripts/install-packages $(1) && { $(call cmake,$(BUILD)); }
compile = scripts/build $(BUILD)

# usage: $(call configure_alone,FOLDER,PACKAGES,OPTIONS), for a build that needs none of the system's libraries
configure_alone = scripts/install-packages sources $(2) && $(if $(SOURCES),scripts/fetch-sources $(SOURCES) &&) \
  { $(call cmake,$(BUILD)/$(1),-DSKIRMISH_BUILD_DEPENDENCIES=ON -DSKIRMISH_DEPENDENCY_DIR=$(SOURCES) $(3)); }

.PHONY: program run test bench js studio windows linux wheel godot dist install package docs clean
.NOTPARALLEL:

program:
	@$(call configure,build)
	@$(compile) skirmish

run: program
	@echo
	$(BUILD)/skirmish odds examples/troll-bridge.yaml
	@printf '%s\n' '' 'Try next:' \
	  '  $(BUILD)/skirmish odds troll-bridge --best heroes   what perfect play would win' \
	  '  $(BUILD)/skirmish run troll-bridge                  one fight, blow by blow' \
	  '  $(BUILD)/skirmish play troll-bridge                 fight it yourself' \
	  '  $(BUILD)/skirmish new                               start a fight of your own' \
	  '  $(BUILD)/skirmish --help                            everything else' \
	  '  make studio                                      all this in a browser, as $(BUILD)/skirmish.html'

test:
	@$(call configure,build test)
	@$(compile) tests
	@cd $(BUILD) && ctest --parallel $(JOBS) --progress --output-on-failure

bench:
	@$(call configure,build python)
	@$(compile) benchmarks
	$(if $(filter-out studio,$(or $(ONLY),all)),SKIRMISH_BUILD=$(BUILD) python3 bench/run.py $(filter-out studio,$(ONLY)))
ifneq ($(filter studio,$(or $(ONLY),studio)),)
	@scripts/install-packages browser
	@$(MAKE) --no-print-directory studio
	SKIRMISH_BUILD=$(abspath $(BUILD)) node studio/bench/run.mjs $(abspath $(BUILD))/skirmish
endif

%/node_modules/.package-lock.json: %/package-lock.json
	@scripts/install-packages node
	@node -e 'process.exit(process.getBuiltinModule ? 0 : 1)' || \
	  { echo "This needs Node 20.19 or later, from nodejs.org; this is $$(node --version)."; exit 1; }
	@echo "Installing the npm packages of $*"
	@cd $* && npm ci --no-audit --no-fund --ignore-scripts --loglevel=error >/dev/null

js: bindings/js/node_modules/.package-lock.json
	@$(call configure_alone,wasm,wasm,--toolchain cmake/toolchains/wasi.cmake)
	@scripts/build $(BUILD)/wasm skirmish_js
	@SKIRMISH_WASM_BUILD=$(abspath $(BUILD))/wasm npm --prefix bindings/js run --silent build

studio: js studio/node_modules/.package-lock.json
	@SKIRMISH_BUILD=$(abspath $(BUILD)) npm --prefix studio run --silent build
	@echo "Open $(BUILD)/skirmish.html in a browser."

windows:
	@$(call configure_alone,windows,mingw,--toolchain cmake/toolchains/mingw.cmake)
	@scripts/build $(BUILD)/windows skirmish skirmish_shared skirmish_godot

linux:
	@$(call configure_alone,linux,,-DSKIRMISH_TESTS=OFF -DCMAKE_EXE_LINKER_FLAGS=-static)
	@scripts/build $(BUILD)/linux skirmish skirmish_godot

tools = $(abspath $(BUILD))/python-tools
wheel:
	@scripts/install-packages sources python $(if $(SOURCES),&& scripts/fetch-sources $(SOURCES))
	@scripts/python-tools $(tools)
	@echo "Building the wheel"
	@rm -rf $(BUILD)/wheel
	@SKIRMISH_DEPENDENCY_DIR=$(SOURCES) CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) $(tools)/bin/python -m pip wheel . --quiet \
	  --no-build-isolation --no-deps --no-index --wheel-dir $(BUILD)/wheel -Cbuild-dir=$(BUILD)/python
	@PATH="$(tools)/bin:$$PATH" auditwheel repair --wheel-dir $(BUILD)/wheel $(BUILD)/wheel/*.whl 2>$(BUILD)/wheel/log || \
	  { cat $(BUILD)/wheel/log; exit 1; }

godot: linux
	@mkdir -p $(BUILD)/godot/addons/skirmish/bin $(BUILD)/godot/examples
	@cp -R bindings/godot/addons bindings/godot/demo bindings/godot/project.godot $(BUILD)/godot
	@cp examples/*.yaml examples/*.csv $(BUILD)/godot/examples
	@cp $(BUILD)/linux/bindings/libskirmish_godot.so $(BUILD)/godot/addons/skirmish/bin
	@echo "Open $(BUILD)/godot/project.godot in Godot 4.4 or later."

dist: studio windows linux wheel
	@scripts/dist $(BUILD)

install:
	@$(call configure,build)
	@$(compile) all
	cmake --install $(BUILD) --prefix $(PREFIX)

package:
	@$(call configure,build package)
	@$(compile) package
	@$(compile) package_source

docs:
	@$(call configure,build)
	@$(compile) docs

clean:
	rm -rf $(BUILD) bindings/js/dist
