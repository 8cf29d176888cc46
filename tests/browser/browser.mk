# The replay page in a real headless Chromium, which `make test` does not need.

.PHONY: test-browser
test-browser: $(TOOLS)
	@PATH="$(abspath $(BUILD)/bin):$$PATH" $(PYTHON) -B tests/browser/test_page.py
