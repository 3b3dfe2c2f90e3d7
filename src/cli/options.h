// cli/options.h: flags, as rows that say where in a struct of settings each value goes.
//
//     static const CirOption options[] = {
//         {"frames", CIR_OPTION_UINT, offsetof(Settings, frames), "N", "Stop after N frames."},
//         {0},
//     };
//
// A value follows its flag after a space or `=`. If a flag is repeated the last one wins, unless it
// is a list. `--` ends the flags.
#pragma once

#include "base/arena.h"
#include "cirrate/error.h"

// What CIR_OPTION_LIST fills.
typedef struct CirTextList {
    const char **items;
    uint32_t count;
} CirTextList;

typedef enum CirOptionKind {
    CIR_OPTION_FLAG,   // bool; takes no value.
    CIR_OPTION_TEXT,   // const char *
    CIR_OPTION_LIST,   // CirTextList; may be repeated.
    CIR_OPTION_UINT,   // uint32_t
    CIR_OPTION_UINT64, // uint64_t
    CIR_OPTION_FLOAT,  // float, finite.
    CIR_OPTION_VEC3,   // CirVec3, typed as X,Y,Z.
    CIR_OPTION_SIZE,   // uint32_t[2], typed as WxH.
} CirOptionKind;

typedef struct CirOption {
    const char *name; // Without the dashes. NULL ends a table.
    CirOptionKind kind;
    size_t offset;
    const char *value_name; // For the help, such as "N".
    const char *doc;
    double min; // With `max`, the range of each number. Equal: any.
    double max;

    // Refuses a value that the kind alone would accept. May be NULL.
    bool (*check)(const char *text, CirError *error);

    const char *short_name; // Such as "-o", which then stands for the flag too. May be NULL.
} CirOption;

typedef struct CirArguments {
    CirTextList operands; // The arguments that are not flags.
    CirTextList given;    // The name of each flag that was typed.
    bool wants_help;
} CirArguments;

// `tables` is ended by NULL. Lists live in the arena, and texts point into `words`.
bool cir_options_parse(CirArena *arena, const CirOption *const *tables, CirTextList words,
                       void *settings, CirArguments *arguments, CirError *error);

// Tells a flag that was left out from one that was given its default.
bool cir_arguments_have(const CirArguments *arguments, const char *name);

// Writes the help for each flag to standard output.
void cir_options_print(const CirOption *const *tables);

// Writes one row of help: two words, and then `doc`, wrapped, in a column of its own.
void cir_options_print_row(const char *first, const char *second, const char *doc);
