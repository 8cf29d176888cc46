#include "grep/selection.h"

static void check_code(const char *code)
{
    for (size_t i = 0; kifu_code_name(i); i++)
        if (!strcmp(code, kifu_code_name(i)))
            return;
    die_of_usage("there is no code '%s'; 'man 5 kifu' lists them", code);
}

/* The first operand is the pattern, unless -e gives one or other criteria need none. */
static const char *find_pattern(const struct selection *selection, struct options *options,
                                const char *given)
{
    const struct criteria *criteria = &selection->criteria;
    if (criteria->tag && criteria->in_moves)
        die_of_usage("the pattern is looked for in --tag or in --move, not both");
    bool has_others = criteria->position || criteria->valid || criteria->code ||
                      criteria->mistakes || selection->unique;
    if (given || (has_others && !criteria->tag && !criteria->in_moves))
        return given;
    if (!options->operand_count)
        die_of_usage("give a pattern, or one of --position, --valid, --code, --mistakes, --unique");
    options->operand_count--;
    return *options->operands++;
}

static void free_matcher(void *matcher)
{
    matcher_free(matcher);
}

int main(int argc, char **argv)
{
    /* Static, and never freed: after -m, threads may still be reading them. */
    static struct selection selection = {.most = UINT64_MAX};
    static struct arena arena;
    struct criteria *criteria = &selection.criteria;
    const char *pattern = NULL;
    bool ignore_case = false;
    const struct flag flags[] = {
        {"regexp", 'e', "PATTERN", parse_text, &pattern, "a pattern beside other criteria"},
        {"tag", 0, "KEY", parse_text, &criteria->tag, "match in this key's value only"},
        {"move", 0, NULL, parse_switch, &criteria->in_moves, "match in the moves only"},
        {"position", 0, "POS", parse_text, &criteria->position, "the main line reaches POS"},
        {"valid", 0, NULL, parse_switch, &criteria->valid, "the record has no error"},
        {"code", 0, "CODE", parse_text, &criteria->code, "it has this diagnostic"},
        {"mistakes", 0, NULL, parse_switch, &criteria->mistakes, "its main line has a mistake"},
        {"unique", 0, NULL, parse_switch, &selection.unique, "no earlier record is the same"},
        {"invert-match", 'v', NULL, parse_switch, &selection.invert, "select the others"},
        {"ignore-case", 'i', NULL, parse_switch, &ignore_case, "in the pattern"},
        {"count", 'c', NULL, parse_switch, &selection.count_only, "only count"},
        {"files-with-matches", 'l', NULL, parse_switch, &selection.names_only, "only name files"},
        {"max-count", 'm', "N", parse_count, &selection.most, "at most N from each file"},
        {"quiet", 'q', NULL, parse_switch, &selection.quiet, "only give the exit status"},
        {0}};
    struct options options =
        options_parse(&(struct command){.name = "grep",
                                        .operands = "[PATTERN] [FILE...]",
                                        .summary = "Pass on, untouched, the records that match.",
                                        .example = "kifu grep --tag players Ann games.yaml",
                                        .flags = flags,
                                        .shared = WITH_RECORDS | WITH_BUDGET},
                      argc, argv);
    if ((pattern = find_pattern(&selection, &options, pattern)))
        criteria->pattern = pattern_compile(pattern, ignore_case);
    if (criteria->code)
        check_code(criteria->code);
    if ((selection.names_only || selection.quiet) && selection.most)
        selection.most = 1;
    selection.several_files = options.operand_count > 1;
    arena = TOOL_ARENA;
    selection.seen.arena = &arena;

    enum exit_status status = pipeline_run(&(struct plan){.options = &options,
                                                          .context = &selection,
                                                          .sees_gaps = true,
                                                          .work = selection_note,
                                                          .free_local = free_matcher,
                                                          .deliver = selection_deliver,
                                                          .end_file = selection_end_file});
    if (status == EXIT_TROUBLE)
        return EXIT_TROUBLE;
    return selection.any ? EXIT_FINE : EXIT_FAULTY;
}
