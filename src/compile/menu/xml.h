// compile/menu/xml.h: reads XML, by expat, into a tree that keeps positions.
#pragma once

#include "base/sjson.h"

typedef struct CirXmlElement {
    const char *name;
    CirPlace place;
    CirNode attributes; // An object of strings.
    CirNode content;    // A string: its own text, with each run of white space made one space.
    struct CirXmlElement *parent;
    struct CirXmlElement *first_child;
    struct CirXmlElement *next;
} CirXmlElement;

typedef struct CirXmlLimits {
    uint32_t depth;
    uint32_t element_count;
} CirXmlLimits;

// Takes UTF-8 with a zero byte after it, whatever the text declares. Gives the outermost element,
// which lives in the arena; or NULL after reporting one error.
const CirXmlElement *cir_xml_parse(CirArena *arena, CirSource source, CirXmlLimits limits,
                                   CirDiagnostics *diagnostics);
