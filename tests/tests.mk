# The tests, benchmarks and linters; tests/README.md describes them.

TEST_FLAGS = -Itests $$($(PKG_CONFIG) --cflags check)
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
TRANSCRIPTS := $(wildcard README.md formats/*.md records/README.md tools/*.1 tests/cli/*.md)
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))
BENCHMARKS ?= $(patsubst tests/bench/bench_%.py,%,$(wildcard tests/bench/bench_*.py))
C_FILES := $(shell find lib tools tests -name '*.[ch]')
SANITIZE := -O1 -g -fno-omit-frame-pointer -fno-sanitize-recover=all -DKIFU_SANITIZED

.PHONY: test unit transcripts test-asan test-tsan bench lint typecheck format

$(BUILD)/obj/tests/%.o: KIFU_FLAGS += $(TEST_FLAGS)
$(BUILD)/obj/support.a: $(call objects,$(wildcard tests/support/*.c tests/reference/*.c))

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/obj/support.a $(ARCHIVES)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $$($(PKG_CONFIG) --libs check) $(KIFU_LIBS) $(LDLIBS)

test: unit transcripts

unit: $(UNIT_TESTS:$(BUILD)/tests/unit/%=unit-%)
	@test -n "$^"

unit-%: $(BUILD)/tests/unit/% $(TOOLS)
	@PATH="$(abspath $(BUILD)/bin):$$PATH" $<

transcripts: $(TOOLS)
	@$(PYTHON) tests/transcripts.py $(BUILD)/bin $(TRANSCRIPTS)

test-asan:
	KIFU_SANITIZED=1 $(MAKE) BUILD=$(BUILD)/asan CFLAGS='$(SANITIZE) -fsanitize=address,undefined' test

test-tsan:
	$(MAKE) BUILD=$(BUILD)/tsan CFLAGS='$(SANITIZE) -fsanitize=thread' \
		$(patsubst tests/unit/%.c,unit-%,$(wildcard tests/unit/*threads.c))

bench: $(TOOLS) $(BENCH_PROGRAMS)
	@for name in $(BENCHMARKS); do $(PYTHON) tests/bench/bench_$$name.py $(BUILD) || exit; done

typecheck: $(EMBEDDED)
	$(COMPILE) -Werror -fsyntax-only $(SOURCES)

lint: $(patsubst %.c,%.tidy,$(filter %.c,$(C_FILES)))
	clang-format --dry-run --Werror $(C_FILES)
	$(PYTHON) -m flake8 tests

%.tidy: %.c $(EMBEDDED)
	@clang-tidy --quiet $< -- $(KIFU_FLAGS) $(TEST_FLAGS) -fno-caret-diagnostics

format:
	clang-format -i $(C_FILES)
