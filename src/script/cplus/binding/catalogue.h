// script/cplus/binding/catalogue.h: the API table as C+ sees it. The compiler checks calls against
// it, a loaded program is linked to it, and the header for editors is written from it.
//
// A bool is an int, a choice or a path is a string, and a rotation is a vector of degrees. What has
// no fixed size or type, such as a hit, a list or a table, is a *passing* handle: a copy that lasts
// until its thread next pauses, with methods made from its schema.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "cirrate/module.h"
#include "script/cplus/type.h"

typedef struct CirCplusClass CirCplusClass;
typedef struct CirCplusMethod CirCplusMethod;

typedef struct CirCplusParameter {
    const char *name;
    const char *doc;
    CirCplusType type;
    bool is_optional; // So are all that follow it.

    // The rest is for the binding alone.
    const CirType *schema;
    CirCplusType other_type; // What it takes as well: an exact rotation, or one item for a list.
    bool may_be_none;
} CirCplusParameter;

typedef struct CirCplusEntry {
    const char *name;   // `entity.find`, which is how any entry may be called.
    const char *member; // `find`
    const char *doc;
    bool is_method; // Its first parameter is of its own class, so `who.name()` calls it too.
    CirCplusType result;
    const CirCplusParameter *parameters;
    uint32_t parameter_count;

    // The rest is for the binding alone. An entry stands for a function or for a method.
    const CirFunction *function;
    const CirCplusMethod *method;
    const CirField *field; // The one that the method reads or sets.
    const CirCplusClass *owner;
} CirCplusEntry;

// A group of functions. Its name is no keyword: a script's own names hide it.
struct CirCplusClass {
    const char *name;
    const char *doc;
    bool is_type;    // There are handles of it, as of `entity` and `hit`, but not of `random`.
    bool is_passing; // Its handles do not outlast a pause, so no global may hold one.
    const CirCplusEntry *const *entries;
    uint32_t entry_count;

    // If it is a type.
    CirCplusType type;
    const CirType *schema;
    bool is_given; // The engine takes values of it, so a script can make and change them.
};

typedef struct CirCplusCatalogue {
    const CirCplusClass *classes;
    uint32_t class_count;
} CirCplusCatalogue;

// Lives as long as the arena. NULL when memory runs out.
const CirCplusCatalogue *cir_cplus_catalogue_create(const CirRegistry *registry, CirArena *arena);

// Each gives NULL if there is none.
const CirCplusClass *cir_cplus_find_class(const CirCplusCatalogue *catalogue, const char *name);
const CirCplusEntry *cir_cplus_find_entry(const CirCplusClass *owner, const char *member);
const CirCplusClass *cir_cplus_class_of(const CirCplusCatalogue *catalogue, CirCplusType type);

// Whether a parameter takes a value of this type as it is, though that may not be its own type: an
// `any` takes everything, and a `table` a string of SJSON. If not, the usual conversions apply.
bool cir_cplus_parameter_takes(const CirCplusParameter *parameter, CirCplusType given);

// Fails, with no position, if a call would refuse this string: a word that is not one of the
// choices, or SJSON that is wrong. The arena is scratch.
bool cir_cplus_check_literal(const CirCplusParameter *parameter, const char *text, CirArena *arena,
                             CirError *error);

// The entry that turns a handle into another type, as `any.to_float` does for
// `float power = self.get("light.intensity")`. NULL if there is none.
const CirCplusEntry *cir_cplus_find_conversion(const CirCplusCatalogue *catalogue,
                                               CirCplusType from, CirCplusType to);

// The entry that a handle goes through as a condition, so that an `any` that holds false is false.
// NULL if being set is all that counts.
const CirCplusEntry *cir_cplus_find_truth(const CirCplusCatalogue *catalogue, CirCplusType type);

// Every class, as C+ declarations.
void cir_cplus_write_header(const CirCplusCatalogue *catalogue, CirBuffer *text);
