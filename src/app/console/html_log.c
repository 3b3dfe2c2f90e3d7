#include "app/console/html_log.h"

#include <string.h>

#include "base/buffer.h"
#include "base/context.h"
#include "base/log.h"
#include "base/path.h"
#include "cirrate/engine.h"
#include "platform/clock.h"
#include "platform/output_file.h"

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
    CirPath path;
    CirOutputFile file;
    CirBuffer paragraph;
    double start_time;
    CirLogListener listener;
} HtmlLog;

static void write_line(void *data, CirLogLevel level, const char *line)
{
    HtmlLog *log = data;
    CirBuffer *paragraph = &log->paragraph;
    cir_buffer_clear(paragraph);
    cir_buffer_format(paragraph, "<p class=\"%s\"><span class=\"time\">%9.3f</span>  ",
                      cir_log_level_name(level), cir_clock_seconds() - log->start_time);

    for (; *line != '\0'; line++) {
        if (strchr("<>&", *line) != NULL) {
            cir_buffer_format(paragraph, "&#%d;", *line);
        } else {
            cir_buffer_write(paragraph, line, 1);
        }
    }
    cir_buffer_write_text(paragraph, "</p>\n");

    // A listener may not log, so a line that cannot be written is only on standard error.
    if (!paragraph->failed) {
        cir_output_file_write(&log->file, paragraph->bytes, paragraph->size, NULL);
    }
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    if (desc->html_log == NULL) {
        return true;
    }

    HtmlLog *log = data;
    log->path = cir_path_format("%s", desc->html_log);
    if (!cir_output_file_open(&log->file, log->path.text, error) ||
        !cir_output_file_write(&log->file, opening, strlen(opening), error)) {
        cir_output_file_close(&log->file, NULL);
        return false;
    }

    log->paragraph.heap = context->heap;
    log->start_time = cir_clock_seconds();
    log->listener = (CirLogListener){write_line, log};
    cir_log_listen(&log->listener);
    return true;
}

static void destroy(CirContext *context, void *data)
{
    (void)context;
    HtmlLog *log = data;
    if (log->file.path != NULL) {
        cir_log_stop_listening(&log->listener);
        cir_output_file_close(&log->file, NULL);
        cir_buffer_free(&log->paragraph);
    }
}

const CirService cir_html_log_service = {
    .name = "html_log",
    .size = sizeof(HtmlLog),
    .create = create,
    .destroy = destroy,
};
