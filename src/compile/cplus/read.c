#include "compile/cplus/check/check.h"
#include "compile/cplus/compile.h"
#include "compile/cplus/syntax/parse.h"

const CirCplusTree *cir_cplus_read(const CirCplusInput *input)
{
    CirCplusReport report = {.heap = input->arena->heap};
    CirCplusSyntax syntax = {.doubtful = {.heap = report.heap}};

    cir_cplus_parse(input, &report, &syntax);
    if (!syntax.is_garbled && !cir_cplus_report_is_full(&report)) {
        cir_cplus_check(input, &report, &syntax);
    }

    const bool has_failed = cir_cplus_report_has_failed(&report);
    cir_cplus_report_finish(&report, input->diagnostics);
    cir_map_free(&syntax.doubtful);
    return has_failed ? NULL : syntax.tree;
}
