#include "app/console/history.h"

#include <string.h>

#include "app/console/choices.h"
#include "base/source.h"
#include "platform/files.h"
#include "platform/secret.h"

static CirPath file_in(const CirPath *folder)
{
    return cir_path_append(folder->text, "console_history");
}

const char *cir_typed_lines_at(const CirTypedLines *lines, uint32_t age)
{
    const char *line = cir_buffer_text(&lines->text);
    for (uint32_t i = age; i < lines->count; i++) {
        line += strlen(line) + 1;
    }
    return line;
}

static void append(CirTypedLines *lines, const char *line, size_t length)
{
    if (strspn(line, " \t") >= length || length >= CIR_CONSOLE_LINE_SIZE) {
        return;
    }

    char *room = cir_buffer_extend(&lines->text, length + 1);
    if (room != NULL) {
        memcpy(room, line, length);
        cir_text_replace_broken(room, length);
        lines->count++;
    }
}

void cir_typed_lines_load(CirTypedLines *lines)
{
    CirPath folder;
    CirBuffer file = {.heap = lines->text.heap};

    if (cir_user_state_folder(&folder, NULL) && cir_file_read(file_in(&folder).text, &file, NULL)) {
        cir_buffer_clear(&lines->text);
        lines->count = 0;
        for (size_t start = 0; start < file.size;) {
            const char *line = (const char *)file.bytes + start;
            const size_t length = strcspn(line, "\r\n");
            append(lines, line, length);
            start += length + 1;
        }
    }
    cir_buffer_free(&file);
}

static void save(const CirTypedLines *lines)
{
    CirBuffer file = {.heap = lines->text.heap};
    const uint32_t kept = CIR_MIN(lines->count, (uint32_t)CIR_HISTORY_MAX_LINES);
    const char *line = cir_typed_lines_at(lines, kept);
    for (uint32_t i = 0; i < kept; i++, line += strlen(line) + 1) {
        cir_buffer_format(&file, "%s\n", line);
    }

    CirPath folder;
    if (!file.failed && cir_user_state_folder(&folder, NULL) &&
        cir_folder_make(folder.text, NULL)) {
        cir_secret_write_file(file_in(&folder).text, file.bytes, file.size, NULL);
    }
    cir_buffer_free(&file);
}

void cir_typed_lines_add(CirTypedLines *lines, const char *line)
{
    // Another console may have added lines of its own meanwhile.
    cir_typed_lines_load(lines);

    const uint32_t count_before = lines->count;
    if (lines->count == 0 || strcmp(cir_typed_lines_at(lines, 1), line) != 0) {
        append(lines, line, strlen(line));
    }
    if (lines->count > count_before) {
        save(lines);
    }
}
