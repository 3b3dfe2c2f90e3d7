#include "cli/debug/launch.h"

#include <string.h>

#include "app/debugger/protocol.h"
#include "platform/files.h"

static const char PORT_FLAG[] = "--port-file";

static bool count_flags(const CirNode *first, uint32_t *count, CirError *error)
{
    for (const CirNode *flag = first; flag != NULL; flag = flag->next) {
        if (flag->kind != CIR_NODE_STRING) {
            return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                            "each of \"args\" must be text, such as \"--headless\", not %s",
                            cir_node_describe(flag));
        }

        // It would override the adapter's own, and the two would wait for each other.
        if (strncmp(flag->text, PORT_FLAG, strlen(PORT_FLAG)) == 0) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "\"args\" cannot have %s; to use the socket too, start the game "
                            "yourself and attach",
                            PORT_FLAG);
        }
        ++*count;
    }
    return true;
}

static bool check_paths(const char *program, const char *folder, CirError *error)
{
    if (cir_file_info(folder).kind != CIR_FILE_FOLDER) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                        "\"cwd\" must be a folder, which \"%.300s\" is not", folder);
    }
    if (cir_file_info(program).kind == CIR_FILE_ABSENT) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                        "\"program\" must be a project's folder or a script, and there is no "
                        "\"%.300s\"",
                        program);
    }
    return true;
}

bool cir_debug_launch(CirArena *arena, const CirNode *arguments, const char *port_file,
                      CirChild *child, CirError *error)
{
    const char *program = ".";
    const char *folder = ".";
    const CirNode *flag = NULL;
    uint32_t flag_count = 0;
    CirPath own_path;
    if (!cir_dap_read_text(arguments, "program", &program, error) ||
        !cir_dap_read_text(arguments, "cwd", &folder, error) ||
        !cir_dap_read_list(arguments, "args", &flag, error) ||
        !count_flags(flag, &flag_count, error) || !cir_executable_path(&own_path, error)) {
        return false;
    }

    const CirPath found = cir_path_append(folder, program);
    if (!check_paths(found.text, folder, error)) {
        return false;
    }

    const bool is_project = cir_file_info(found.text).kind == CIR_FILE_FOLDER;
    const char *const first_words[] = {
        own_path.text, is_project ? "run" : "script", program, PORT_FLAG, port_file,
        "--set",       "debugger.wait=true",
    };
    const char **words =
        CIR_ARENA_NEW(arena, const char *, CIR_COUNT(first_words) + flag_count + 1);
    if (words == NULL) {
        return cir_fail_memory(error);
    }

    uint32_t count = 0;
    for (; count < CIR_COUNT(first_words); count++) {
        words[count] = first_words[count];
    }
    for (; flag != NULL; flag = flag->next) {
        words[count++] = flag->text;
    }
    return cir_child_start(child, words, folder, error);
}
