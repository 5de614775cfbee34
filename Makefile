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

.PHONY: program run test bench js studio install package docs clean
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
	SKIRMISH_BUILD=$(BUILD) python3 bench/run.py $(ONLY)

%/node_modules/.package-lock.json: %/package-lock.json
	@scripts/install-packages node
	@echo "Installing the npm packages of $*"
	@cd $* && npm ci --no-audit --no-fund --ignore-scripts --loglevel=error >/dev/null

js: bindings/js/node_modules/.package-lock.json
	@$(call configure_alone,wasm,wasm,--toolchain cmake/toolchains/wasi.cmake)
	@scripts/build $(BUILD)/wasm skirmish_js
	@SKIRMISH_WASM_BUILD=$(abspath $(BUILD))/wasm npm --prefix bindings/js run --silent build

studio: js studio/node_modules/.package-lock.json
	@SKIRMISH_BUILD=$(abspath $(BUILD)) npm --prefix studio run --silent build
	@echo "Open $(BUILD)/skirmish.html in a browser."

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
