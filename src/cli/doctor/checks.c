// Looks for each thing as the engine itself would.
#include "cli/doctor/report.h"

#include <string.h>

#include "audio/device/openal.h"
#include "cli/loaded_libraries.h"
#include "compile/model/blend/compiler.h"
#include "gpu/adapters.h"
#include "platform/installation.h"
#include "platform/library_needs.h"
#include "platform/tool.h"
#include "platform/window.h"

typedef struct Part {
    const char *name;
    const char *from_bin;
    bool is_program;
} Part;

static const Part parts[] = {
    {"compiler", "cirrate-compile", true},
    {"player", "cirrate-player", true},
    {"development player", "cirrate-player-development", true},
    {"built-in content", "../share/cirrate/core"},
    {"tools", "../share/cirrate/centre/index.html"},
    {"manual", "../share/doc/cirrate/README.md"},
};

typedef struct Helper {
    const char *name;
    const char *variable;
    const char *usual;
    const char *purpose;
    const char *package;
    bool takes_flags; // The variable may hold them, after the program.
} Helper;

static const Helper helpers[] = {
    {"C compiler", "CC", "cc", "C+ as native code", "gcc", true},
    {"Blender", CIR_BLENDER_VARIABLE, "blender", ".blend files", "blender"},
    {"browser", "BROWSER", "xdg-open", "opening the tools", "xdg-utils"},
};

// Gives how many of the libraries that it is linked with are missing.
static uint32_t check_needs(CirHealthReport *report, const Part *part, const char *path)
{
    CirMapping file = {0};
    if (!part->is_program || !cir_file_map(path, &file, NULL)) {
        return 0;
    }

    uint32_t count = 0;
    const char *need = NULL;
    for (uint32_t i = 0; (need = cir_library_need(file, i)) != NULL; i++) {
        if (!cir_library_is_runtime(need) && !cir_library_locate(need, &(CirPath){""})) {
            cir_health_add(report, CIR_HEALTH_MISSING, part->name,
                           "it needs %s; install the package that holds it", need);
            count++;
        }
    }
    cir_file_unmap(&file);
    return count;
}

static void check_part(CirHealthReport *report, const Part *part)
{
    CirError error;
    CirPath path;
    if (!cir_installed_path(part->from_bin, &path, &error)) {
        cir_health_add(report, CIR_HEALTH_MISSING, part->name, "%s", error.message);
    } else if (cir_file_info(path.text).kind == CIR_FILE_ABSENT) {
        cir_health_add(report, CIR_HEALTH_MISSING, part->name,
                       "there is no %s; install or build Cirrate again", path.text);
    } else if (check_needs(report, part, path.text) == 0) {
        cir_health_add(report, CIR_HEALTH_OK, part->name, "%s", path.text);
    }
}

static void report_adapter(CirHealthReport *report, const CirGpuAdapter *adapter, bool is_best)
{
    const CirPath about =
        cir_path_format("%s; %s%sVulkan %u.%u%s", adapter->name, adapter->driver,
                        adapter->driver[0] == '\0' ? "" : "; ", adapter->vulkan_version[0],
                        adapter->vulkan_version[1], adapter->is_cpu ? "; in software" : "");
    const char *name = is_best ? "GPU" : "other GPU";
    if (adapter->lack == NULL) {
        cir_health_add(report, CIR_HEALTH_OK, name, "%s", about.text);
    } else {
        cir_health_add(report, is_best ? CIR_HEALTH_MISSING : CIR_HEALTH_ABSENT, name,
                       "%s; it lacks %s, so update its driver", about.text, adapter->lack);
    }
}

static void check_graphics(CirHealthReport *report)
{
    CirError error;
    CirGpuAdapters adapters;
    if (!cir_gpu_list_adapters(report->text.heap, false, &adapters, &error)) {
        cir_health_add(report, CIR_HEALTH_MISSING, "GPU", "%s", error.message);
        return;
    }
    for (uint32_t i = 0; i < adapters.count; i++) {
        report_adapter(report, &adapters.items[i], i == adapters.best);
    }

    if (cir_gpu_list_adapters(report->text.heap, true, &adapters, &error)) {
        cir_health_add(report, CIR_HEALTH_OK, "validation layer", "for --validate");
    } else {
        cir_health_add(report, CIR_HEALTH_ABSENT, "validation layer", "%s", error.message);
    }
}

static void check_display(CirHealthReport *report)
{
    if (!cir_window_has_display()) {
        cir_health_add(report, CIR_HEALTH_ABSENT, "display", "games can run only with --headless");
        return;
    }

    CirError error;
    CirWindow *window =
        cir_window_create(report->text.heap, &(CirWindowDesc){.width = 64, .height = 64}, &error);
    if (window == NULL) {
        cir_health_add(report, CIR_HEALTH_MISSING, "display", "%s", error.message);
    } else {
        cir_health_add(report, CIR_HEALTH_OK, "display", "a window opens");
    }
    cir_window_destroy(window);
}

static void check_sound(CirHealthReport *report)
{
    CirOpenAl al = {0};
    ALCdevice *device = cir_openal_load(&al, NULL) ? al.OpenDevice(NULL) : NULL;
    if (device == NULL) {
        cir_health_add(report, CIR_HEALTH_ABSENT, "sound", "no device opens, so games are silent");
        return;
    }

    const char *name = al.GetString(device, ALC_ALL_DEVICES_SPECIFIER);
    cir_health_add(report, CIR_HEALTH_OK, "sound", "%s", name == NULL ? "a device opens" : name);
    al.CloseDevice(device);
}

static void check_library(CirHealthReport *report, const CirLoadedLibrary *library)
{
    const CirPath name = cir_loaded_library_name(library);
    if (cir_library_locate(name.text, &(CirPath){""})) {
        cir_health_add(report, CIR_HEALTH_OK, name.text, "for %s", library->purpose);
    } else {
        cir_health_add(report, CIR_HEALTH_MISSING, name.text, "for %s; install the package '%s'",
                       library->purpose, library->package);
    }
}

static void check_helper(CirHealthReport *report, const Helper *helper)
{
    const char *command = cir_tool_command(helper->variable, helper->usual);
    command += helper->takes_flags ? strspn(command, " \t") : 0;
    const int length = (int)strcspn(command, helper->takes_flags ? " \t" : "");
    const CirPath program = cir_path_format("%.*s", length, command);

    CirPath path;
    if (cir_tool_find(program.text, &path)) {
        cir_health_add(report, CIR_HEALTH_OK, helper->name, "%s", path.text);
    } else {
        cir_health_add(report, CIR_HEALTH_ABSENT, helper->name,
                       "there is no \"%s\", for %s; install the package '%s', or set %s",
                       program.text, helper->purpose, helper->package, helper->variable);
    }
}

void cir_health_check_all(CirHealthReport *report)
{
    cir_health_begin_group(report, "Installation");
    for (uint32_t i = 0; i < CIR_COUNT(parts); i++) {
        check_part(report, &parts[i]);
    }

    cir_health_begin_group(report, "Devices");
    check_graphics(report);
    check_display(report);
    check_sound(report);

    cir_health_begin_group(report, "Libraries");
    for (uint32_t i = 0; cir_loaded_libraries[i].stem != NULL; i++) {
        check_library(report, &cir_loaded_libraries[i]);
    }

    cir_health_begin_group(report, "Programs");
    for (uint32_t i = 0; i < CIR_COUNT(helpers); i++) {
        check_helper(report, &helpers[i]);
    }
}
