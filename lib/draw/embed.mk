# The page's sources become lists of bytes, which assets.c includes.

EMBEDDED := $(patsubst lib/draw/page/%,$(BUILD)/embedded/%.inc,$(wildcard lib/draw/page/*.*))

$(BUILD)/embedded/%.inc: lib/draw/page/%
	@mkdir -p $(@D)
	$(call step,EMBED,$<)od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

$(BUILD)/obj/lib/draw/assets.o: $(EMBEDDED)
