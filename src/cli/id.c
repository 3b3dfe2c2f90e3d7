// `cirrate id`: from a name to its hash, and back by trying every text that a project holds.
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/modules.h"
#include "asset/roots.h"
#include "base/name.h"
#include "cirrate/component.h"
#include "cli/command.h"
#include "platform/files.h"

enum {
    HEX_DIGITS = 16,
    FEWEST_DECIMAL_DIGITS = 10, // Fewer are likelier to be a name.
};

typedef struct Settings {
    const char *project;
    bool is_text;
} Settings;

typedef struct Search {
    CirHeap *heap;
    CirName wanted;
    CirPath found; // Empty until then.
} Search;

static const CirOption options[] = {
    {"project", CIR_OPTION_TEXT, offsetof(Settings, project), "DIR",
     "The project to search. Default: the working folder, if it is one."},
    {"text", CIR_OPTION_FLAG, offsetof(Settings, is_text), NULL,
     "Take the operand as a name, though it looks like a hash."},
    {0},
};

static bool is_made_of(const char *text, const char *characters)
{
    return text[0] != '\0' && text[strspn(text, characters)] == '\0';
}

// 0 if the text does not look like a hash.
static int base_of(const char *text)
{
    const bool has_prefix = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    const bool is_hex = is_made_of(has_prefix ? text + 2 : text, "0123456789abcdefABCDEF");
    if (is_hex && (has_prefix || strlen(text) == HEX_DIGITS)) {
        return 16;
    }
    return is_made_of(text, "0123456789") && strlen(text) >= FEWEST_DECIMAL_DIGITS ? 10 : 0;
}

static bool is_over(const Search *search)
{
    return search->found.text[0] != '\0';
}

static void try_text(Search *search, const char *text, size_t length)
{
    if (length > 0 && length < sizeof search->found && cir_hash(text, length) == search->wanted) {
        search->found = cir_path_format("%.*s", (int)length, text);
    }
}

static void try_name(Search *search, const char *name)
{
    try_text(search, name, strlen(name));
}

// A name may be set apart by either kind of quote, by spaces, or as a word of code.
static bool is_within_quotes(uint8_t byte)
{
    return byte >= ' ' && byte != '"';
}

static bool is_within_apostrophes(uint8_t byte)
{
    return byte >= ' ' && byte != '\'';
}

static bool is_within_spaces(uint8_t byte)
{
    return byte > ' ' && strchr("\"'=:,[]{}()", byte) == NULL;
}

static bool is_within_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_';
}

static void try_runs(Search *search, CirMapping file, bool (*is_within)(uint8_t byte))
{
    const char *bytes = file.bytes;
    size_t start = 0;
    for (size_t end = 0; end <= file.size && !is_over(search); end++) {
        if (end == file.size || !is_within((uint8_t)bytes[end])) {
            try_text(search, bytes + start, end - start);
            start = end + 1;
        }
    }
}

static void search_file(Search *search, const char *location, const char *name)
{
    try_name(search, name);
    try_text(search, name, (size_t)(cir_path_extension(name) - name));

    CirMapping file = {0};
    if (cir_file_map(location, &file, NULL) && file.size > 0) {
        try_runs(search, file, is_within_quotes);
        try_runs(search, file, is_within_apostrophes);
        try_runs(search, file, is_within_spaces);
        try_runs(search, file, is_within_word);
    }
    cir_file_unmap(&file);
}

// The cache is searched too: only it has names that importers make, such as `fox.glb|material/0`.
static void search_folder(Search *search, const char *location, const char *name)
{
    CirArena arena = {.heap = search->heap};
    CirListing listing = {0};
    const bool is_listed = cir_folder_list(&arena, location, &listing, NULL);

    for (uint32_t i = 0; is_listed && i < listing.count && !is_over(search); i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        const CirPath inner_location = cir_path_append(location, entry->name);
        const CirPath inner_name = cir_path_append(name, entry->name);
        if (entry->kind == CIR_FILE_REGULAR) {
            search_file(search, inner_location.text, inner_name.text);
        } else if (entry->kind == CIR_FILE_FOLDER && strcmp(entry->name, ".git") != 0 &&
                   !cir_file_is_link(inner_location.text)) {
            search_folder(search, inner_location.text, inner_name.text);
        }
    }
    cir_arena_free(&arena);
}

static void search_registry(Search *search, const CirRegistry *registry)
{
    for (uint32_t i = 0; cir_registry_resource_type(registry, i) != NULL; i++) {
        try_name(search, cir_registry_resource_type(registry, i)->name);
    }
    for (uint32_t i = 0; cir_registry_component(registry, i) != NULL; i++) {
        try_name(search, cir_registry_component(registry, i)->type->name);
    }
    for (uint32_t i = 0; cir_registry_variable(registry, i) != NULL; i++) {
        try_name(search, cir_registry_variable(registry, i)->name);
    }
}

static CirExitStatus print_name(const CirInvocation *invocation, CirName wanted)
{
    const Settings *settings = invocation->settings;
    const char *project = settings->project == NULL ? "." : settings->project;
    const bool has_project =
        cir_file_info(cir_path_append(project, CIR_PROJECT_FILE).text).kind == CIR_FILE_REGULAR;
    if (!has_project && settings->project != NULL) {
        return cir_command_misuse(invocation->command, "\"%s\" holds no " CIR_PROJECT_FILE,
                                  project);
    }

    CirError error;
    CirPath core;
    if (!cir_core_folder(&core, &error)) {
        return cir_command_fail(&error);
    }

    Search search = {invocation->heap, wanted};
    search_registry(&search, &cir_builtin_registry);
    search_folder(&search, core.text, "core");
    if (has_project) {
        search_folder(&search, project, "");
    }

    if (wanted != 0 && !is_over(&search)) {
        cir_error_set(&error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                      "no name in core/%s has the hash 0x%016" PRIx64 "; %s",
                      has_project ? " or the project" : "", wanted,
                      has_project ? "a script may have made it while running"
                                  : "name a project with --project");
        return cir_command_fail(&error);
    }
    puts(search.found.text);
    return CIR_EXIT_DONE;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    const Settings *settings = invocation->settings;
    const char *operand = invocation->operand;
    const int base = settings->is_text ? 0 : base_of(operand);
    if (base == 0) {
        printf("0x%016" PRIx64 "\n", cir_name_hash(operand));
        return CIR_EXIT_DONE;
    }

    errno = 0;
    const CirName wanted = strtoull(operand, NULL, base);
    if (errno != 0) {
        return cir_command_misuse(invocation->command,
                                  "\"%s\" is too large for a hash, which has 64 bits", operand);
    }
    return print_name(invocation, wanted);
}

const CirCommand cir_id_command = {
    .name = "id",
    .operand = "HASH_OR_TEXT",
    .needs_operand = true,
    .summary = "Give the name that has a hash, or the hash of a name.",
    .description = "A hash is 16 hex digits, or starts with 0x, or is 10 or more decimal digits.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
