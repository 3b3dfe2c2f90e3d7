#include "app/console/html_log.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "cirrate/engine.h"
#include "platform/clock.h"

// HTML lets the closing tags of the body and the page be left out, so it is whole after any line.
static const char opening[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>Cirrate log</title>\n"
    "<style>\n"
    "body { background: #111318; color: #ddd; font: 14px monospace; }\n"
    "p { margin: 0 0 0 11ch; text-indent: -11ch; white-space: pre-wrap; }\n"
    ".time, .debug { color: #778; }\n"
    ".info { color: #aab; }\n"
    ".warning { color: #fd6; }\n"
    ".error { color: #f76; }\n"
    "</style>\n<body>\n";

typedef struct HtmlLog {
    FILE *file;
    double start_time;
    CirLogListener listener;
} HtmlLog;

static void write_line(void *data, CirLogLevel level, const char *line)
{
    const HtmlLog *log = data;
    fprintf(log->file, "<p class=\"%s\"><span class=\"time\">%9.3f</span>  ",
            cir_log_level_name(level), cir_clock_seconds() - log->start_time);

    for (; *line != '\0'; line++) {
        if (strchr("<>&", *line) != NULL) {
            fprintf(log->file, "&#%d;", *line);
        } else {
            fputc(*line, log->file);
        }
    }
    fputs("</p>\n", log->file);
    fflush(log->file);
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)context;
    if (desc->html_log == NULL) {
        return true;
    }

    HtmlLog *log = data;
    log->file = fopen(desc->html_log, "we");
    if (log->file == NULL || fputs(opening, log->file) < 0 || fflush(log->file) != 0) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_IN_FILE(desc->html_log),
                        "cannot write the log: %s", strerror(errno));
    }

    log->start_time = cir_clock_seconds();
    log->listener = (CirLogListener){write_line, log};
    cir_log_listen(&log->listener);
    return true;
}

static void destroy(CirContext *context, void *data)
{
    (void)context;
    HtmlLog *log = data;
    if (log->file != NULL) {
        cir_log_stop_listening(&log->listener);
        fclose(log->file);
    }
}

const CirService cir_html_log_service = {
    .name = "html_log",
    .size = sizeof(HtmlLog),
    .create = create,
    .destroy = destroy,
};
