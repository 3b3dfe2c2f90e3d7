// `cirrate trenchbroom`: writes what that editor needs to make maps for a project.
#include <stdio.h>
#include <string.h>

#include "app/results.h"
#include "asset/roots.h"
#include "base/json_writer.h"
#include "cli/project_assets.h"
#include "map/gameplay.h"
#include "platform/files.h"

#define TEMPLATE "trenchbroom/GameConfig.cfg"
#define NAME_MARK "@NAME@"
#define TOOLS_FOLDER "textures/tools"

enum {
    TEXTURE_SIDE = 64,
    ICON_SIDE = 32,
};

typedef struct Settings {
    const char *to;
} Settings;

static const CirOption options[] = {
    {"to", CIR_OPTION_TEXT, offsetof(Settings, to), "DIR",
     "Write the configuration here. Default: PROJECT/trenchbroom."},
    {0},
};

// The compiler knows these by name, so their pictures are only for the editor.
static const struct {
    const char *name;
    uint8_t color[3];
} tools[] = {
    {"trigger", {230, 150, 40}},     {"clip", {170, 60, 200}},      {"playerclip", {220, 80, 150}},
    {"monsterclip", {110, 70, 210}}, {"skip", {210, 200, 60}},      {"hint", {60, 200, 200}},
    {"origin", {220, 60, 50}},       {"ladder", {140, 100, 60}},    {"areaportal", {70, 190, 90}},
    {"sky", {110, 170, 240}},        {"weapclip", {120, 120, 170}},
};

// Diagonal stripes, as on a warning sign.
static bool write_stripes(CirHeap *heap, const char *path, uint32_t side, const uint8_t color[3],
                          CirError *error)
{
    uint8_t pixels[TEXTURE_SIDE * TEXTURE_SIDE][4];
    for (uint32_t i = 0; i < side * side; i++) {
        const bool is_dark = (i % side + i / side) / (side / 4) % 2 == 1;
        for (int channel = 0; channel < 3; channel++) {
            pixels[i][channel] = is_dark ? (uint8_t)(color[channel] * 3 / 4) : color[channel];
        }
        pixels[i][3] = UINT8_MAX;
    }
    return cir_write_png(heap, &(CirPicture){.width = side, .height = side, .pixels = pixels[0]},
                         path, error);
}

// One that is there already may be the project's own.
static bool write_tools(CirHeap *heap, const char *project, CirError *error)
{
    const CirPath folder = cir_path_append(project, TOOLS_FOLDER);
    bool is_written = cir_folder_make(folder.text, error);
    for (uint32_t i = 0; is_written && i < CIR_COUNT(tools); i++) {
        const CirPath path = cir_path_format("%s/%s.png", folder.text, tools[i].name);
        is_written = cir_file_info(path.text).kind != CIR_FILE_ABSENT ||
                     write_stripes(heap, path.text, TEXTURE_SIDE, tools[i].color, error);
    }
    return is_written;
}

// The editor makes a folder and keys of its preferences from the name.
static CirPath plain_name(const char *name)
{
    CirPath plain = cir_path_format("%.200s", name);
    for (char *each = plain.text; *each != '\0'; each++) {
        if ((unsigned char)*each < ' ' || strchr("\"\\/", *each) != NULL) {
            *each = '_';
        }
    }
    return plain;
}

static bool write_config(CirHeap *heap, const char *path, const char *name, CirError *error)
{
    CirPath core;
    CirBuffer template = {.heap = heap};
    CirBuffer config = {.heap = heap};
    bool is_written = cir_core_folder(&core, error) &&
                      cir_file_read(cir_path_append(core.text, TEMPLATE).text, &template, error);

    const char *text = cir_buffer_text(&template);
    const char *mark = strstr(text, NAME_MARK);
    if (mark != NULL) {
        cir_buffer_write(&config, text, (size_t)(mark - text));
        cir_json_write_string(&config, name, strlen(name));
        text = mark + strlen(NAME_MARK);
    }
    cir_buffer_write_text(&config, text);

    is_written = is_written && (!config.failed || cir_fail_memory(error)) &&
                 cir_file_write(path, config.bytes, config.size, error);
    cir_buffer_free(&config);
    cir_buffer_free(&template);
    return is_written;
}

static bool write_all(const CirInvocation *invocation, const CirFgd *fgd, CirError *error)
{
    CirPath root;
    if (!cir_file_real_path(invocation->operand != NULL ? invocation->operand : ".", &root,
                            error)) {
        return false;
    }

    const char *to = ((const Settings *)invocation->settings)->to;
    const CirPath folder =
        to != NULL ? cir_path_format("%s", to) : cir_path_append(root.text, "trenchbroom");
    const bool is_named = fgd->game.span.count > 0;
    const CirPath name =
        plain_name(is_named ? cir_text(&fgd->game) : cir_path_file_name(root.text));

    CirHeap *heap = invocation->heap;
    if (!cir_folder_make(folder.text, error) ||
        !write_config(heap, cir_path_append(folder.text, "GameConfig.cfg").text, name.text,
                      error) ||
        !cir_file_write(cir_path_append(folder.text, "Entities.fgd").text, cir_text(&fgd->text),
                        fgd->text.span.count, error) ||
        !write_stripes(heap, cir_path_append(folder.text, "Icon.png").text, ICON_SIDE,
                       tools[0].color, error) ||
        !write_tools(heap, root.text, error)) {
        return false;
    }

    printf("Wrote the configuration to \"%s\", and tool textures to " TOOLS_FOLDER ".\n"
           "TrenchBroom finds it once that folder is, or is linked, in its `games` folder:\n"
           "  Linux    ~/.TrenchBroom/games/\n"
           "  macOS    ~/Library/Application Support/TrenchBroom/games/\n"
           "  Windows  %%APPDATA%%\\TrenchBroom\\games\\\n"
           "In its preferences, set the game path of \"%s\" to \"%s\".\n",
           folder.text, name.text, root.text);
    return true;
}

static bool load_and_write(const CirInvocation *invocation, CirAssets *assets,
                           CirDiagnostics *diagnostics)
{
    CirResource *fgd =
        cir_assets_acquire(assets, &cir_fgd_resource, cir_name(CIR_PROJECT_FILE "?fgd"));
    CirError error;
    bool is_written = cir_assets_wait(assets, fgd);
    if (is_written && !write_all(invocation, cir_resource_data(fgd), &error)) {
        cir_diagnostics_add(diagnostics, &error);
        is_written = false;
    }
    cir_assets_release(assets, fgd);
    return is_written;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    return cir_with_project_assets(invocation, load_and_write);
}

const CirCommand cir_trenchbroom_command = {
    .name = "trenchbroom",
    .operand = "PROJECT",
    .summary = "Write a TrenchBroom game configuration, with the project's classes.",
    .description = "Run it again after changing a unit in entities/.",
    .options = CIR_ALL(CirOption, options),
    .settings_size = sizeof(Settings),
    .run = run,
};
