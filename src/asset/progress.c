#include "asset/progress.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/files.h"

#define ERASE_LINE "\r\x1B[K"

// A line that wraps could not be erased, so it is kept within 80 columns.
enum {
    LONGEST_NAME = 47
};

// Standard error belongs to the process, so this does too.
static bool uses_lines;

void cir_progress_use_lines(void)
{
    uses_lines = true;
}

bool cir_progress_read_line(const char *line, CirProgressLine *progress)
{
    static const char verb[] = "] compiling ";
    if (line[0] != '[') {
        return false;
    }

    char *end = NULL;
    progress->done_count = (uint32_t)strtoul(line + 1, &end, 10);
    if (*end != '/') {
        return false;
    }

    progress->unit_count = (uint32_t)strtoul(end + 1, &end, 10);
    if (strncmp(end, verb, strlen(verb)) != 0) {
        return false;
    }
    progress->activity = end + strlen("] ");
    return true;
}

void cir_progress_show(bool *is_shown, CirProgress progress)
{
    if (progress.unit == 0 || (!uses_lines && !cir_stderr_is_terminal())) {
        return;
    }

    // The end of a long path says the most. It must start at a whole character.
    const char *text = cir_name_text(progress.unit);
    const char *end = text + strlen(text) - CIR_MIN(strlen(text), (size_t)LONGEST_NAME);
    while (((unsigned char)*end & 0xC0U) == 0x80U) {
        end++;
    }

    char name[LONGEST_NAME + 1] = "";
    for (size_t i = 0; end[i] != '\0'; i++) {
        name[i] = iscntrl((unsigned char)end[i]) ? ' ' : end[i];
    }

    fprintf(stderr, "%s[%u/%u] compiling %s%s", uses_lines ? "" : ERASE_LINE, progress.done_count,
            progress.unit_count, end == text ? "" : "...", name);
    if (progress.fraction > 0) {
        fprintf(stderr, " %d%%", (int)(progress.fraction * 100));
    }
    if (uses_lines) {
        fputs("\n", stderr);
    }
    *is_shown = !uses_lines;
}

void cir_progress_clear(bool *is_shown)
{
    if (*is_shown) {
        fputs(ERASE_LINE, stderr);
        *is_shown = false;
    }
}
