#include "support/test.h"

#include <string.h>

void cir_test_assert_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part) == NULL) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

static void keep(void *context, const CirError *error)
{
    CirTestDiagnostics *diagnostics = context;
    if (diagnostics->kept_count < CIR_COUNT(diagnostics->kept)) {
        diagnostics->kept[diagnostics->kept_count++] = *error;
    }
}

CirDiagnostics *cir_test_diagnostics(CirTestDiagnostics *diagnostics)
{
    *diagnostics = (CirTestDiagnostics){.sink = {.receive = keep, .context = diagnostics}};
    return &diagnostics->sink;
}
