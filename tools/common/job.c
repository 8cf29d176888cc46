#include "base/escape.h"
#include "common/pipeline.h"
#include "common/progress.h"
#include "common/report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

kifu_solver *solver_for(const struct options *options)
{
    kifu_solver *solver =
        or_die(kifu_solver_new(options->seconds, options->memory, options->threads));
    kifu_solver_watch(solver, progress_watcher, NULL);
    return solver;
}

void job_write_record(struct job *job, kifu_form form)
{
    struct slice written;
    written.start = kifu_write(job->record, form, &written.length);
    text_add(&job->out, written);
}

int64_t job_seek(struct job *job, int64_t ply)
{
    int64_t reached = kifu_seek(job->record, ply);
    if (reached < 0 || reached == ply || ply == PLY_LAST)
        return reached;
    job_complain(job, EXIT_FAULTY, "there is no ply %" PRId64 "; the last %sis %" PRId64, ply,
                 kifu_check(job->record) == KIFU_OK ? "" : "sound one ", reached);
    return -1;
}

void job_report_one(struct job *job, const kifu_diagnostic *diagnostic)
{
    const struct options *options = job->options;
    struct report report = report_of(job->file, job->record, diagnostic);
    enum exit_status status = job->from_flags ? report_blame_flags(&report) : EXIT_FAULTY;
    if (job->reports_to_output)
        report_write(&job->out, &report, options->format, options->colour_output);
    else
        report_write(&job->errors, &report, FORMAT_TEXT, options->colour_errors);
    if (!strcmp(report.severity, "error"))
        job->status = worse_status(job->status, status);
    else if (options->strict && !strcmp(report.severity, "warning"))
        job->status = worse_status(job->status, EXIT_FAULTY);
    job_spill(job);
}

void job_report(struct job *job)
{
    for (const kifu_diagnostic *next; (next = kifu_diagnostic_at(job->record, job->reported));
         job->reported++)
        job_report_one(job, next);
}

void job_complain(struct job *job, enum exit_status status, const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    escape_terminal(&job->errors, slice_of(job->file));
    text_printf(&job->errors, ": record %" PRIu64 ": ", kifu_number(job->record));
    escape_terminal(&job->errors, slice_of(message));
    text_putc(&job->errors, '\n');
    job->status = worse_status(job->status, status);
}
