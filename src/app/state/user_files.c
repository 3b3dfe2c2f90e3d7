#include "app/state/user_files.h"

#include <string.h>

#include "app/engine.h"
#include "platform/files.h"

enum {
    MAX_NAME_BYTES = 100
};

// Whether every file system takes it in a name. The bytes of accented letters are among them.
static bool is_safe(char byte)
{
    return (uint8_t)byte >= ' ' && strchr("/\\:*?\"<>|.\x7f", byte) == NULL;
}

CirPath cir_user_game_folder(const char *folder, const char *game)
{
    CirPath name = cir_path_format("%.*s", MAX_NAME_BYTES, game);
    for (char *byte = name.text; *byte != '\0'; byte++) {
        *byte = (char)(is_safe(*byte) ? *byte : '_');
    }
    return cir_path_format("%s/games/%s", folder, name.text);
}

static bool find_path(const CirEngine *engine, bool (*find_folder)(CirPath *, CirError *),
                      const char *file, CirPath *path, CirError *error)
{
    if (engine->user_folder.text[0] != '\0') {
        *path = cir_path_append(engine->user_folder.text, file);
        return true;
    }

    CirPath folder;
    if (!find_folder(&folder, error)) {
        return false;
    }

    folder = cir_user_game_folder(folder.text, cir_content_game_name(engine).text);
    *path = cir_path_append(folder.text, file);
    return true;
}

bool cir_user_file_path(const CirEngine *engine, const char *file, CirPath *path, CirError *error)
{
    return find_path(engine, cir_user_data_folder, file, path, error);
}

bool cir_user_settings_path(const CirEngine *engine, CirPath *path, CirError *error)
{
    return find_path(engine, cir_user_config_folder, "settings.sjson", path, error);
}

bool cir_user_slot_path(const CirEngine *engine, const char *slot, CirPath *path, CirError *error)
{
    size_t length = 0;
    while (is_safe(slot[length])) {
        length++;
    }
    if (length == 0 || length > MAX_NAME_BYTES || slot[length] != '\0') {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" is not a slot's name; use a short one with no dots or slashes, "
                        "such as \"quick\"",
                        slot);
    }
    return cir_user_file_path(engine, cir_path_format("%s.save", slot).text, path, error);
}
