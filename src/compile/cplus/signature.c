#include "compile/cplus/signature.h"

#include <stdio.h>
#include <string.h>

CirCplusSignature cir_cplus_signature_open(const char *name)
{
    CirCplusSignature signature;
    snprintf(signature.text, sizeof signature.text, "%s()", name);
    return signature;
}

void cir_cplus_signature_add(CirCplusSignature *signature, CirCplusType type, const char *name)
{
    const size_t closer = strlen(signature->text) - 1;
    const bool is_first = signature->text[closer - 1] == '(';
    const bool needs_space = name[0] != '\0' && !type.is_reference;
    snprintf(signature->text + closer, sizeof signature->text - closer, "%s%s%s%s)",
             is_first ? "" : ", ", cir_cplus_type_text(type).text, needs_space ? " " : "", name);
}

CirCplusSignature cir_cplus_spell_function(const CirCplusFunction *function)
{
    CirCplusSignature signature = cir_cplus_signature_open(cir_name_text(function->name));
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const CirCplusLocal *parameter = &CIR_ITEMS(function->locals)[i];
        cir_cplus_signature_add(&signature, parameter->type, cir_name_text(parameter->name));
    }
    return signature;
}

CirCplusSignature cir_cplus_spell_import(const CirCplusImport *import)
{
    CirCplusSignature signature = cir_cplus_signature_open(cir_name_text(import->name));
    const uint32_t first = import->kind == CIR_CPLUS_IMPORT_EVENT_TARGET;
    for (uint32_t i = first; i < import->arguments.count; i++) {
        cir_cplus_signature_add(&signature, CIR_ITEMS(import->arguments)[i], "");
    }
    return signature;
}
