// script/cplus/binding/classes.h: which classes the API table calls for, and the C+ type of a
// schema type.
#pragma once

#include "script/cplus/binding/catalogue.h"

// One class for each group of functions and for each type that needs handles, with no entries yet,
// in the order of their names. NULL when memory runs out.
CirCplusClass *cir_cplus_discover_classes(const CirRegistry *registry, CirArena *arena,
                                          uint32_t *count);

// False for what only compiled data has, such as a place or a variant.
bool cir_cplus_carries(const CirType *schema);

// NULL for a type that needs no handles.
const CirCplusClass *cir_cplus_class_for(const CirCplusCatalogue *catalogue, const CirType *schema);

CirCplusType cir_cplus_type_for(const CirCplusCatalogue *catalogue, const CirType *schema);

// A name that C+ can declare: what is no letter or digit becomes `_`, and a keyword gains one.
typedef struct CirCplusWord {
    char text[80];
} CirCplusWord;

CirCplusWord cir_cplus_word(const char *name);
