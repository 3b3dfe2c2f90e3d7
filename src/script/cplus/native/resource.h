// script/cplus/native/resource.h: what `x.cplus?native` compiles to.
#pragma once

#include "cirrate/module.h"

// Having no C compiler is no fault of the content, so it gives a resource too, with no library.
typedef struct CirCplusLibrary {
    uint64_t stamp; // Of the program that it was made from.
    CirText source; // The C, for people.
    CirText failure;
    CIR_LIST(uint8_t) bytes;
} CirCplusLibrary;

extern const CirResourceType cir_cplus_library_resource;

CirName cir_cplus_library_name(CirName script);
