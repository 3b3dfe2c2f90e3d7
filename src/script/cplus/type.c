#include "script/cplus/type.h"

#include <stdio.h>

CirCplusTypeText cir_cplus_type_text(CirCplusType type)
{
    static const char *const words[] = {"void", "int", "float", "vector", "string"};
    const char *word =
        type.kind == CIR_CPLUS_HANDLE ? cir_name_text(type.class_name) : words[type.kind];

    CirCplusTypeText result;
    if (type.columns > 0) {
        snprintf(result.text, sizeof result.text, "%s[%u][%u]", word, type.rows, type.columns);
    } else if (type.rows > 0) {
        snprintf(result.text, sizeof result.text, "%s[%u]", word, type.rows);
    } else {
        snprintf(result.text, sizeof result.text, "%s%s", word, type.is_reference ? " &" : "");
    }
    return result;
}
