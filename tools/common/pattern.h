/* A user's PCRE2 pattern, on UTF-8 text that may have bad bytes. ^ and $ match at every line. */
#ifndef COMMON_PATTERN_H
#define COMMON_PATTERN_H

#include "base/slice.h"

/* Threads may share a pattern, but each needs a matcher of its own. */
struct pattern;
struct matcher;

/* A bad pattern ends the tool with PCRE2's message and a caret. */
struct pattern *pattern_compile(const char *source, bool ignore_case);
void pattern_free(struct pattern *pattern);

/* The names of its groups, one by one; NULL past the last. */
const char *pattern_group_name(const struct pattern *pattern, size_t index);

struct matcher *matcher_new(const struct pattern *pattern);
void matcher_free(struct matcher *matcher);

enum match { NO_MATCH, MATCH, MATCH_GAVE_UP };
enum match matcher_find(struct matcher *matcher, struct slice subject, size_t from);

/* Of the last match: the group with this name, or all of it for NULL. Absent if it took no part. */
struct slice matcher_group(const struct matcher *matcher, const char *name);

/* PCRE2's reason for MATCH_GAVE_UP. */
const char *matcher_trouble(const struct matcher *matcher);

#endif
