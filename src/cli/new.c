// `cirrate new`: copies the starting game out of core/.
#include <stdio.h>

#include "app/modules.h"
#include "asset/roots.h"
#include "cli/command.h"
#include "cli/reference/pages.h"
#include "cli/testing/host.h"
#include "platform/files.h"

#define TEMPLATE_FOLDER "templates/game"
#define TYPES_FOLDER ".types" // As the template's .luarc.json names it.

// Through memory rather than by the system's copy, so an installed file's owner and mode stay
// behind.
static bool copy_file(CirHeap *heap, const char *from, const char *to, CirError *error)
{
    CirBuffer contents = {.heap = heap};
    const bool copied = cir_file_read(from, &contents, error) &&
                        cir_file_write(to, contents.bytes, contents.size, error);
    cir_buffer_free(&contents);
    return copied;
}

static bool copy_folder(CirArena *arena, const char *from, const char *to, CirError *error)
{
    CirListing listing;
    if (!cir_folder_list(arena, from, &listing, error) || !cir_folder_make(to, error)) {
        return false;
    }

    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        const CirPath source = cir_path_append(from, entry->name);
        const CirPath target = cir_path_append(to, entry->name);
        const bool copied = entry->kind == CIR_FILE_FOLDER
                                ? copy_folder(arena, source.text, target.text, error)
                                : copy_file(arena->heap, source.text, target.text, error);
        if (!copied) {
            return false;
        }
    }
    return true;
}

static bool write_buffer(const CirBuffer *text, const char *folder, const char *name,
                         CirError *error)
{
    return text->failed
               ? cir_fail_memory(error)
               : cir_file_write(cir_path_append(folder, name).text, text->bytes, text->size, error);
}

static bool write_cplus_header(CirHeap *heap, const char *folder, CirError *error)
{
    CirBuffer header = {.heap = heap};
    cir_reference_write_cplus(&header, &cir_builtin_registry);

    const bool written = write_buffer(&header, folder, "cirrate.cplus", error);
    cir_buffer_free(&header);
    return written;
}

// For editors: all of the API, and the two globals that a test in Lua has besides.
static bool write_types(CirHeap *heap, const char *core, const char *folder, CirError *error)
{
    CirBuffer api = {.heap = heap};
    cir_reference_write_lua(&api, &cir_builtin_registry);

    CirBuffer globals = {.heap = heap};
    cir_buffer_write_text(&globals,
                          "---@meta\n-- Only the files in tests/ have these.\n\n"
                          "---@type Test\ntest = nil\n\n"
                          "---The game may declare the fields of this class.\n---@class State\n\n"
                          "---@class TestState: State\n---@field [string] any\n\n"
                          "---@type TestState\nstate = nil\n");

    const CirPath library = cir_path_append(core, cir_path_within_core(CIR_TEST_LIBRARY));
    const bool written =
        cir_folder_make(folder, error) && write_buffer(&api, folder, "cirrate.lua", error) &&
        write_buffer(&globals, folder, "test_globals.lua", error) &&
        copy_file(heap, library.text, cir_path_append(folder, "test.lua").text, error) &&
        write_cplus_header(heap, folder, error);
    cir_buffer_free(&api);
    cir_buffer_free(&globals);
    return written;
}

static bool check_is_unused(CirArena *arena, const char *folder, CirError *error)
{
    const CirFileKind kind = cir_file_info(folder).kind;
    if (kind == CIR_FILE_ABSENT) {
        return true;
    }
    if (kind != CIR_FILE_FOLDER) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(folder),
                        "this is a file; name a new or empty folder");
    }

    CirListing listing;
    if (!cir_folder_list(arena, folder, &listing, error)) {
        return false;
    }
    if (listing.count > 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(folder),
                        "this folder is not empty: it holds \"%s\"; name a new or empty one",
                        listing.entries[0].name);
    }
    return true;
}

static CirExitStatus run_new(const CirInvocation *invocation)
{
    const char *folder = invocation->operand;
    CirArena arena = {.heap = invocation->heap};
    CirError error;
    CirPath core;

    const bool made =
        check_is_unused(&arena, folder, &error) && cir_core_folder(&core, &error) &&
        copy_folder(&arena, cir_path_append(core.text, TEMPLATE_FOLDER).text, folder, &error) &&
        write_types(arena.heap, core.text, cir_path_append(folder, TYPES_FOLDER).text, &error);
    cir_arena_free(&arena);
    if (!made) {
        return cir_command_fail(&error);
    }

    printf("Made a game. Play it, and edit its files while it runs:\n  cirrate run \"%s\"\n"
           "Run its tests:\n  cirrate test \"%s\"\n",
           folder, folder);
    return CIR_EXIT_DONE;
}

const CirCommand cir_new_command = {
    .name = "new",
    .operand = "DIR",
    .needs_operand = true,
    .summary = "Make a small working game, with tests, in a new or empty folder.",
    .run = run_new,
};
