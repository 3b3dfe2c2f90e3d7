// Copies the notices that must go with the engine, its fonts and each library. Debian and Ubuntu
// keep one for each package, and dpkg knows which package a file is from.
#include "cli/pack/packing.h"

#include <string.h>

#include "platform/installation.h"
#include "platform/tool.h"

// The notices refer to the texts in this folder.
#define COMMON_LICENCES "/usr/share/common-licenses"

static bool copy_folder(CirPacking *packing, const char *from, const char *prefix, const char *to,
                        CirError *error)
{
    CirListing listing;
    bool is_copied = cir_folder_list(&packing->arena, from, &listing, error);
    for (uint32_t i = 0; is_copied && i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        is_copied = strncmp(name, prefix, strlen(prefix)) != 0 ||
                    cir_packing_copy(cir_path_append(from, name).text,
                                     cir_path_append(to, name).text, error);
    }
    return is_copied;
}

// Gives lines of the form `package:architecture: /path`. dpkg may know a file by its path from
// before /lib was merged into /usr, so both are asked for: a pattern would take seconds.
static bool ask_dpkg(CirPacking *packing, const char *const *libraries, uint32_t count,
                     const char *log, CirBuffer *answer, CirError *error)
{
    const char **arguments = CIR_ARENA_NEW(&packing->arena, const char *, 2 * count + 3);
    if (arguments == NULL) {
        return cir_fail_memory(error);
    }

    arguments[0] = "dpkg-query";
    arguments[1] = "--search";
    for (uint32_t i = 0; i < count; i++) {
        const char *unmerged = cir_path_below("/usr", libraries[i]);
        arguments[2 * i + 2] = libraries[i];
        arguments[2 * i + 3] = unmerged == NULL ? libraries[i] : unmerged - strlen("/");
    }

    // It fails if even one is unknown, and still answers for the rest.
    cir_buffer_write_text(answer, "\n");
    (void)cir_tool_run(&(CirToolDesc){arguments, log}, &(CirError){0});
    (void)cir_file_read(log, answer, NULL);
    cir_file_remove(log);
    return !answer->failed || cir_fail_memory(error);
}

// "" if the answer has none.
static CirPath find_package(const char *answer, const char *library)
{
    const char *unmerged = cir_path_below("/usr", library);
    const char *line = strstr(answer, cir_path_format(": %s\n", library).text);
    if (line == NULL && unmerged != NULL) {
        line = strstr(answer, cir_path_format(": /%s\n", unmerged).text);
    }
    if (line == NULL) {
        return (CirPath){""};
    }

    while (line[-1] != '\n') {
        line--;
    }
    return cir_path_format("%.*s", (int)strcspn(line, ":, \n"), line);
}

static bool add_notice(const CirPacking *packing, const char *library, const char *answer,
                       const char *to, CirError *error)
{
    const CirPath package = find_package(answer, library);
    const CirPath notice = cir_path_format("/usr/share/doc/%s/copyright", package.text);
    if (cir_file_info(notice.text).kind != CIR_FILE_REGULAR) {
        cir_warn(packing->diagnostics, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(library),
                 "this is in the bundle, but its licence was not found; add that to %s/",
                 CIR_BUNDLE_LICENCES);
        return true;
    }
    return cir_packing_copy(notice.text, cir_path_format("%s/%s.txt", to, package.text).text,
                            error);
}

static bool add_own(CirPacking *packing, const char *to, CirError *error)
{
    CirPath engine;
    const CirPath fonts = cir_path_append(cir_text(&packing->roots.core), "fonts");
    return cir_installed_path("../share/cirrate/" CIR_BUNDLE_LICENCES, &engine, error) &&
           copy_folder(packing, engine.text, "", to, error) &&
           copy_folder(packing, fonts.text, "LICENSE", cir_path_append(to, "fonts").text, error);
}

bool cir_packing_add_licences(CirPacking *packing, const char *folder, const char *const *libraries,
                              uint32_t count, CirError *error)
{
    const CirPath to = cir_path_append(folder, CIR_BUNDLE_LICENCES);
    const CirPath log = cir_path_append(folder, "dpkg.log");
    CirBuffer answer = {.heap = packing->heap};
    bool is_added = add_own(packing, to.text, error) &&
                    ask_dpkg(packing, libraries, count, log.text, &answer, error);

    for (uint32_t i = 0; is_added && i < count; i++) {
        is_added = add_notice(packing, libraries[i], cir_buffer_text(&answer), to.text, error);
    }
    cir_buffer_free(&answer);

    const CirPath common = cir_path_append(to.text, "common-licenses");
    return is_added && (cir_file_info(COMMON_LICENCES).kind != CIR_FILE_FOLDER ||
                        copy_folder(packing, COMMON_LICENCES, "", common.text, error));
}
