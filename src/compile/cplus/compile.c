#include "compile/cplus/compile.h"

#include "compile/cplus/generate.h"

bool cir_cplus_compile(const CirCplusInput *input, CirCplusProgram *program)
{
    const CirCplusTree *tree = cir_cplus_read(input);
    if (tree == NULL) {
        return false;
    }

    CirError error;
    if (!cir_cplus_generate(tree, input->is_plain, input->arena, program, &error)) {
        cir_diagnostics_add(input->diagnostics, &error);
        return false;
    }
    return true;
}
