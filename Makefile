# A thin front for CMake. `make` builds the program; the other targets are listed under .PHONY.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

configure = scripts/install-packages $(1) && cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
compile = MAKEFLAGS=--no-print-directory cmake --build $(BUILD) --parallel $(JOBS) --target

.PHONY: program run test bench install package docs clean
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
	  '  $(BUILD)/skirmish --help                            everything else'

test:
	@$(call configure,build test)
	@$(compile) tests
	cd $(BUILD) && ctest --parallel $(JOBS) --output-on-failure

bench:
	@$(call configure,build python)
	@$(compile) benchmarks
	SKIRMISH_BUILD=$(BUILD) python3 bench/run.py $(ONLY)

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
	rm -rf $(BUILD)
