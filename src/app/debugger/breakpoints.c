// Breakpoints belong to a file on disk and the line that was asked for. Where each stops is worked
// out again whenever code is loaded.
#include <stdlib.h>
#include <string.h>

#include "app/debugger/session.h"
#include "base/name.h"
#include "platform/files.h"

typedef struct FileSearch {
    CirSession *session;
    CirBreakpointFile *file;
    const CirDebugSide *side;  // The one that is being asked.
    const CirDebugSide *owner; // The one that has the file.
} FileSearch;

void cir_breakpoints_free(CirSession *session)
{
    CirBreakpoints *breakpoints = &session->breakpoints;
    for (uint32_t i = 0; i < breakpoints->files.count; i++) {
        cir_arena_free(&breakpoints->files.items[i].arena);
    }
    CIR_ARRAY_FREE(session->context->heap, breakpoints->files);
    cir_map_free(&breakpoints->path_hashes);
}

static uint64_t path_hash_of(CirSession *session, CirName file)
{
    const CirMapValue *known = cir_map_find(&session->breakpoints.path_hashes, file);
    if (known != NULL) {
        return known->number;
    }

    // Without the memory to keep it, it is only worked out again.
    const uint64_t hash = cir_name_hash(cir_session_locate(session, file).text);
    (void)cir_map_put(&session->breakpoints.path_hashes, file, (CirMapValue){hash});
    return hash;
}

static void match_file(void *data, CirName name, uint64_t version)
{
    (void)version;
    FileSearch *search = data;
    if (path_hash_of(search->session, name) == search->file->path_hash) {
        search->file->name = name;
        search->owner = search->side;
    }
}

// Sets the file's name, and gives the side that has loaded it, or NULL.
static const CirDebugSide *find_owner(CirSession *session, CirBreakpointFile *file)
{
    FileSearch search = {session, file};
    file->name = 0;
    for (uint32_t i = 0; i < CIR_DEBUG_LANGUAGE_COUNT; i++) {
        search.side = &session->probe->sides[i];
        if (search.side->machine != NULL) {
            search.side->language->visit_files(search.side->machine, match_file, &search);
        }
    }
    return search.owner;
}

static const char *explain_absence(const CirBreakpointFile *file, const CirBreakpoint *breakpoint)
{
    if (breakpoint->hit_rule == '?') {
        return "A hit count is a number, perhaps after ==, >, >= or %.";
    }
    return file->name == 0 ? "The game has not loaded this script yet."
                           : "There is no code on this line or after it.";
}

static void write_breakpoint(const CirSession *session, CirBuffer *body,
                             const CirBreakpointFile *file, const CirBreakpoint *breakpoint)
{
    const bool is_placed = breakpoint->line != 0;
    const uint32_t line = is_placed ? breakpoint->line : breakpoint->asked_line;
    cir_buffer_format(body, "{\"id\": %u, \"line\": %u, \"verified\": %s", breakpoint->id,
                      line - session->line_shift, is_placed ? "true" : "false, ");
    if (!is_placed) {
        cir_dap_write_member(body, "message", explain_absence(file, breakpoint));
    }
    cir_buffer_write_text(body, "}");
}

static void tell_of_change(CirSession *session, const CirBreakpointFile *file,
                           const CirBreakpoint *breakpoint)
{
    CirBuffer body = {.heap = session->context->heap};
    cir_buffer_write_text(&body, "\"reason\": \"changed\", \"breakpoint\": ");
    write_breakpoint(session, &body, file, breakpoint);
    cir_session_send_event(session, "breakpoint", &body);
    cir_buffer_free(&body);
}

static void place_file(CirSession *session, CirBreakpointFile *file, bool tells_of_changes)
{
    const CirName old_name = file->name;
    const CirDebugSide *side = find_owner(session, file);

    for (uint32_t i = 0; i < file->count; i++) {
        CirBreakpoint *breakpoint = &file->items[i];
        const uint32_t old_line = breakpoint->line;
        breakpoint->line = 0;
        if (side != NULL && breakpoint->hit_rule != '?') {
            breakpoint->line =
                side->language->find_line(side->machine, file->name, breakpoint->asked_line);
        }

        if (tells_of_changes && (breakpoint->line != old_line || file->name != old_name)) {
            tell_of_change(session, file, breakpoint);
        }
    }
}

static void add_to_stamp(void *stamp, CirName name, uint64_t version)
{
    *(uint64_t *)stamp += cir_hash_more(name, &version, sizeof version);
}

bool cir_breakpoints_place(CirSession *session)
{
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < CIR_DEBUG_LANGUAGE_COUNT; i++) {
        const CirDebugSide *side = &session->probe->sides[i];
        if (side->machine != NULL) {
            side->language->visit_files(side->machine, add_to_stamp, &stamp);
        }
    }

    CirBreakpoints *breakpoints = &session->breakpoints;
    if (stamp == breakpoints->code_stamp) {
        return false;
    }

    breakpoints->code_stamp = stamp;
    for (uint32_t i = 0; i < breakpoints->files.count; i++) {
        place_file(session, &breakpoints->files.items[i], true);
    }
    return true;
}

static void read_hit_rule(const char *text, CirBreakpoint *breakpoint)
{
    text += strspn(text, " ");
    if (*text == '\0') {
        return;
    }

    const bool is_at_least = strncmp(text, ">=", 2) == 0;
    const char rule = *text == '>' || *text == '%' ? *text : '=';
    text += rule != '=';
    text += strspn(text, "= ");

    char *end = NULL;
    const uint64_t number = strtoull(text, &end, 10);
    const bool is_valid = *text >= '0' && *text <= '9' && end[strspn(end, " ")] == '\0' &&
                          (number > 0 || (rule == '>' && !is_at_least));
    breakpoint->hit_rule = is_valid ? rule : '?';
    breakpoint->hit_number = number - is_at_least;
}

static bool read_breakpoint(CirSession *session, CirArena *arena, const CirNode *node,
                            CirBreakpoint *breakpoint, CirError *error)
{
    const char *condition = "";
    const char *log_message = "";
    const char *hit_rule = "";
    uint32_t line = UINT32_MAX;
    if (!cir_dap_read_count(node, "line", &line, error) ||
        !cir_dap_read_text(node, "condition", &condition, error) ||
        !cir_dap_read_text(node, "logMessage", &log_message, error) ||
        !cir_dap_read_text(node, "hitCondition", &hit_rule, error)) {
        return false;
    }
    if (line == UINT32_MAX) {
        return cir_dap_fail_missing("line", error);
    }

    *breakpoint = (CirBreakpoint){
        .id = ++session->breakpoints.last_id,
        .asked_line = CIR_MAX(line + session->line_shift, 1),
        .condition = cir_arena_copy_string(arena, condition),
        .log_message = cir_arena_copy_string(arena, log_message),
    };
    read_hit_rule(hit_rule, breakpoint);
    return (breakpoint->condition != NULL && breakpoint->log_message != NULL) ||
           cir_fail_memory(error);
}

static bool read_file(CirSession *session, const CirNode *arguments, CirBreakpointFile *file,
                      CirError *error)
{
    const char *path = NULL;
    const CirNode *first = NULL;
    if (!cir_dap_read_text(cir_node_find(arguments, "source"), "path", &path, error) ||
        !cir_dap_read_list(arguments, "breakpoints", &first, error)) {
        return false;
    }
    if (path == NULL || path[0] == '\0') {
        return cir_dap_fail_missing("source.path", error);
    }

    CirPath real;
    file->path_hash = cir_name_hash(cir_file_real_path(path, &real, NULL) ? real.text : path);
    const uint32_t count = first == NULL ? 0 : cir_node_find(arguments, "breakpoints")->child_count;
    file->items = CIR_ARENA_NEW(&file->arena, CirBreakpoint, count);
    if (file->items == NULL) {
        return cir_fail_memory(error);
    }

    for (const CirNode *node = first; node != NULL; node = node->next) {
        if (!read_breakpoint(session, &file->arena, node, &file->items[file->count++], error)) {
            return false;
        }
    }
    return true;
}

// Its place in the list, which may be new. NULL when memory runs out.
static CirBreakpointFile *find_place(CirSession *session, uint64_t path_hash)
{
    CirBreakpoints *breakpoints = &session->breakpoints;
    for (uint32_t i = 0; i < breakpoints->files.count; i++) {
        if (breakpoints->files.items[i].path_hash == path_hash) {
            return &breakpoints->files.items[i];
        }
    }
    return CIR_ARRAY_PUSH(session->context->heap, breakpoints->files);
}

bool cir_answer_set_breakpoints(CirSession *session, const CirNode *arguments, CirError *error)
{
    CirBreakpointFile read = {.arena = {.heap = session->context->heap}};
    const bool is_read = read_file(session, arguments, &read, error);
    CirBreakpointFile *file = is_read ? find_place(session, read.path_hash) : NULL;
    if (file == NULL) {
        cir_arena_free(&read.arena);
        return is_read && cir_fail_memory(error);
    }

    cir_arena_free(&file->arena);
    *file = read;
    place_file(session, file, false);

    cir_buffer_write_text(&session->body, "\"breakpoints\": [");
    for (uint32_t i = 0; i < file->count; i++) {
        cir_buffer_write_text(&session->body, i == 0 ? "" : ", ");
        write_breakpoint(session, &session->body, file, &file->items[i]);
    }
    cir_buffer_write_text(&session->body, "]");
    return true;
}
