// base/path.h: paths as text. Nothing here touches a disk.
//
//     CirPath folder = cir_path_folder("models/fox.gltf");
//     CirPath image = cir_path_join(folder.text, "..\\images\\fur.png"); // "images/fur.png"
//
// A result that does not fit is replaced by CIR_PATH_TOO_LONG, which names no file. So there is
// nothing to check here: opening it fails, with a message that says why.
#pragma once

#include "cirrate/types.h"

#define CIR_PATH_TOO_LONG "/(a path that is too long)"

typedef struct CirPath {
    char text[2048];
} CirPath;

CirPath cir_path_format(const char *format, ...) CIR_PRINTF(1);

// Turns `\` into `/`, and removes `.`, doubled and trailing slashes, and each `name/..`. The folder
// that paths are relative to is "".
CirPath cir_path_normalize(const char *path);

// `path` within `folder`, normalised. An absolute `path` stands alone.
CirPath cir_path_join(const char *folder, const char *path);

// As cir_path_join, but changes neither part: for a file on disk, where `..` may follow a link.
CirPath cir_path_append(const char *folder, const char *path);

// All before the last slash: "" for "fox.glb", and "/" for "/fox.glb".
CirPath cir_path_folder(const char *path);

// The way from `folder` to `path`, with `..` as needed. Both must be absolute and normalised.
CirPath cir_path_relative(const char *folder, const char *path);

// Points to all after the last slash.
const char *cir_path_file_name(const char *path);

// Points to the last dot of the file name, or to the end of `path` if there is none.
const char *cir_path_extension(const char *path);

// `extension` has its dot, and matches in any letter case.
bool cir_path_has_extension(const char *path, const char *extension);

// True for `/x`, and for Windows' `\x` and `C:/x`, which exporters write into models.
bool cir_path_is_absolute(const char *path);

// True if a normalised path is absolute or starts with `..`.
bool cir_path_leaves_root(const char *path);

// The path in lower case with its accents composed: equal for paths that Windows or macOS confuse.
CirPath cir_path_fold(const char *path);
