#include "asset/served.h"

#include <string.h>

#include "asset/roots.h"
#include "cirrate/node.h"
#include "platform/files.h"

enum {
    LARGEST_PORT_FILE = 4096 // In bytes.
};

bool cir_project_is_served(const char *project)
{
    const CirFileInfo info = project == NULL ? (CirFileInfo){0} : cir_file_info(project);
    if (info.kind != CIR_FILE_REGULAR || info.size > LARGEST_PORT_FILE ||
        strcmp(cir_path_file_name(project), CIR_PROJECT_FILE) == 0) {
        return false;
    }

    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    const CirNode *root = cir_project_file_read(&arena, project);
    const bool is_port_file =
        cir_node_find(root, "port") != NULL || cir_node_find(root, "token") != NULL;
    cir_arena_free(&arena);
    return is_port_file;
}

bool cir_is_blocks_name(const char *name)
{
    static const char digits[] = "0123456789abcdef";
    if (strspn(name, digits) != CIR_BLOCKS_NAME_HALF || name[CIR_BLOCKS_NAME_HALF] != '-') {
        return false;
    }

    const char *key = name + CIR_BLOCKS_NAME_HALF + 1;
    return strspn(key, digits) == CIR_BLOCKS_NAME_HALF && key[CIR_BLOCKS_NAME_HALF] == '\0';
}
