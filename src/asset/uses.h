// asset/uses.h: which file of a project uses which, and where it says so.
//
//     const CirUses *uses = cir_errand_survey(&desc, &storage);
//     bool *is_reached = CIR_ARENA_NEW(&arena, bool, uses->files.count);
//     for (uint32_t i = 0; i < uses->files.count; i++) {
//         is_reached[i] = cir_root_kind(cir_uses_path(uses, i)) == CIR_ROOT_OF_GAME;
//     }
//     cir_uses_follow(uses, &arena, is_reached);
//
// compile/uses/ finds them. Paths are normalised, and start from the project's folder.
#pragma once

#include "base/arena.h"
#include "cirrate/error.h"
#include "cirrate/schema.h"

// How one file names another.
typedef enum CirSpelling {
    CIR_SPELT_FROM_ROOT,
    CIR_SPELT_BESIDE,    // From the user's own folder.
    CIR_SPELT_AS_URI,    // The same, with `%20` for a space.
    CIR_SPELT_AS_MODULE, // Lua's `enemies.bat`.
    CIR_SPELT_AS_STEM,   // Lua's `enemies/bat`.

    // Only its folder is written: an atlas takes all that is there, and a script adds the rest.
    CIR_SPELT_IN_PART,

    // The rest have no place in any text.
    CIR_FOUND_BESIDE,       // By an importer, which starts from the user's folder.
    CIR_FOUND_FROM_ROOT,    // By an importer, as a map finds its textures and classes.
    CIR_FOUND_AS_COMPANION, // It is the user's import settings, or its variant for a language.
} CirSpelling;

typedef struct CirUse {
    uint32_t user; // Both are indices of files.
    uint32_t used;
    uint32_t spelling; // CirSpelling
    CirPlace place;

    // The bytes of the user that spell it, without quotes, options or part.
    uint32_t offset;
    uint32_t length;
    uint32_t quote;  // The character that would need a backslash there, or 0.
    CirText options; // What follows a `?` there, as in "wood.png?normal".

    uint32_t folder_length; // CIR_SPELT_IN_PART: how much of the used path those bytes spell.
} CirUse;

typedef struct CirUsedFile {
    CirText path;
    uint64_t checksum;  // cir_hash of the bytes that the offsets count in.
    uint32_t first_use; // Those that it is the user of lie together.
    uint32_t use_count;
    bool is_own;     // In the project's folder, rather than built in or from a mount.
    bool is_content; // Of no use unless something names it.
} CirUsedFile;

// A name that leads to no file.
typedef struct CirMissingFile {
    CirText path; // Empty if only an importer's message tells.
    CirText message;
    uint32_t user;
    CirPlace place;
    bool is_doubtful; // It only looks like a path, or the user can do without it.
} CirMissingFile;

typedef struct CirUses {
    CIR_LIST(CirUsedFile) files; // All of the project's own, then the others that they lead to.
    CIR_LIST(CirUse) uses;
    CIR_LIST(CirMissingFile) missing;
    CIR_LIST(uint32_t) unread; // Files that could not be read or imported, and may use more.
} CirUses;

extern const CirType cir_type_uses;

typedef enum CirRootKind {
    CIR_NOT_A_ROOT,
    CIR_ROOT_OF_GAME,
    CIR_ROOT_OF_TESTS,
} CirRootKind;

// Whether a project's file is wanted for where it lies, with no need for another to name it.
CirRootKind cir_root_kind(const char *path);

static inline const char *cir_uses_path(const CirUses *uses, uint32_t file)
{
    return cir_text(&CIR_ITEMS(uses->files)[file].path);
}

// `is_reached` has a flag for each file. Sets it for all that the flagged ones lead to. False when
// memory runs out.
bool cir_uses_follow(const CirUses *uses, CirArena *scratch, bool *is_reached);

// In the pattern, `*` stands for any text without a slash, and `**` for any at all.
bool cir_path_matches(const char *pattern, const char *path);

// Points to "b/c.png" in "a/b/c.png" for the folder "a", and to "" if they are equal. Else NULL.
const char *cir_path_below(const char *folder, const char *path);
