// script/local/language.h: what each language does for a local script.
#pragma once

#include "asset/assets.h"
#include "script/local/script.h"

// As the functions of script.h. All but the first three are called only if `start` has succeeded.
typedef struct CirLocalLanguage {
    const char *extension;
    const CirResourceType *type;

    // The file has data. An error with the code CIR_OK has been reported already.
    bool (*start)(CirLocalScript *script, CirError *error);
    void (*stop)(CirLocalScript *script);
    bool (*take_change)(CirLocalScript *script); // Apart from its own file's. May be NULL.

    bool (*check_function)(CirLocalScript *script, const char *name, uint32_t argument_count,
                           CirError *error);
    bool (*call)(CirLocalScript *script, const char *name, const CirAny *arguments, uint32_t count,
                 CirError *error);
    void (*pass_tick)(CirLocalScript *script); // May be NULL.
    bool (*read)(CirLocalScript *script, const CirValueQuery *query, CirAny *value,
                 CirError *error);
    bool (*write)(CirLocalScript *script, const CirValuePath *path, CirAny value, CirError *error);
} CirLocalLanguage;

struct CirLocalScript {
    CirContext *context;
    const CirLocalLanguage *language;
    CirName file;
    CirResource *resource;
    uint32_t version; // The latest that has been noticed.
    bool is_broken;
    bool has_run_away;
    CirMap reported;
    void *data; // The language's.
};

extern const CirLocalLanguage cir_local_lua;
extern const CirLocalLanguage cir_local_cplus;

// cir_local_read_state, without the change of phase.
bool cir_local_lua_read_state(CirContext *context, const CirValueQuery *query, CirAny *value,
                              CirError *error);
