// platform/files.h: files and folders. Paths are UTF-8, and "" is the working folder.
//
// An error's code is CIR_ERROR_NOT_FOUND if there is no such file, and its position is the path.
// Threads: any.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/path.h"
#include "cirrate/error.h"

typedef enum CirFileKind {
    CIR_FILE_ABSENT,
    CIR_FILE_REGULAR,
    CIR_FILE_FOLDER,
    CIR_FILE_OTHER, // A pipe, a device or a socket.
} CirFileKind;

typedef struct CirFileInfo {
    CirFileKind kind;
    uint64_t size;
    uint64_t written; // When it was last written, in nanoseconds from some fixed moment.
    double age;       // The same, in seconds before now.

    // Differs after any write. 0 while the file is so new that the file system's clock could give
    // a second write the same time.
    uint64_t stamp;
} CirFileInfo;

// Follows links.
CirFileInfo cir_file_info(const char *path);

bool cir_file_is_link(const char *path);

// Appends the whole file to `buffer`.
bool cir_file_read(const char *path, CirBuffer *buffer, CirError *error);

// Writes a new file and renames it over `path`, so a reader sees all of the old or all of the new.
// A device or a pipe, such as /dev/stdout, is written as it is.
bool cir_file_write(const char *path, const void *bytes, size_t size, CirError *error);

// The same, but the bytes reach the disk before the rename, so that a power cut loses neither.
bool cir_file_write_lasting(const char *path, const void *bytes, size_t size, CirError *error);

// Removes a file, a link or an empty folder. False if it could not.
bool cir_file_remove(const char *path);

// A read-only view of a file, aligned to a page. It outlives the file's removal or replacement.
typedef struct CirMapping {
    const void *bytes;
    size_t size;
} CirMapping;

bool cir_file_map(const char *path, CirMapping *mapping, CirError *error);

// Accepts a zeroed mapping.
void cir_file_unmap(CirMapping *mapping);

// The absolute path of something that exists, with no links in it.
bool cir_file_real_path(const char *path, CirPath *real, CirError *error);

typedef struct CirFolderEntry {
    const char *name;
    CirFileKind kind; // Of what it points to, if it is a link.
} CirFolderEntry;

typedef struct CirListing {
    CirFolderEntry *entries; // In byte order of their names, without `.` and `..`.
    uint32_t count;
} CirListing;

bool cir_folder_list(CirArena *arena, const char *path, CirListing *listing, CirError *error);

// Makes the folder and those above it. Succeeds if it exists.
bool cir_folder_make(const char *path, CirError *error);

bool cir_folder_is_writable(const char *path);

// The real path of the running program.
bool cir_executable_path(CirPath *path, CirError *error);

// A hash that differs when the running program, or any library that it has loaded, is rebuilt.
uint64_t cir_executable_build_id(void);

// The same for only the program or library that holds this address.
uint64_t cir_build_id_at(const void *address);

// `cirrate` under XDG_CACHE_HOME or ~/.cache. It may not exist yet.
bool cir_user_cache_folder(CirPath *path, CirError *error);

// Makes `cirrate-UID` under TMPDIR or /tmp. False unless it is this user's, and closed to others.
bool cir_user_temporary_folder(CirPath *path);

// `cirrate` under XDG_DATA_HOME or ~/.local/share. It may not exist yet.
bool cir_user_data_folder(CirPath *path, CirError *error);

// `cirrate` under XDG_CONFIG_HOME or ~/.config. It may not exist yet.
bool cir_user_config_folder(CirPath *path, CirError *error);

// `cirrate` under XDG_STATE_HOME or ~/.local/state. It may not exist yet.
bool cir_user_state_folder(CirPath *path, CirError *error);

// True if standard input and standard output are both terminals.
bool cir_stdio_is_terminal(void);

// True if standard error is a terminal that can redraw a line.
bool cir_stderr_is_terminal(void);
