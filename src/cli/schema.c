// `cirrate schema`
#include "app/editor/describe.h"
#include "asset/inquiry.h"
#include "cli/project_assets.h"

static bool print_schemas(const CirInvocation *invocation, CirAssets *assets,
                          CirDiagnostics *diagnostics)
{
    CirBuffer json = {.heap = invocation->heap};
    const bool is_printed = cir_describe_schemas(assets, cir_assets_registry(assets), &json) &&
                            cir_command_print(&json) == CIR_EXIT_DONE;
    cir_buffer_free(&json);

    // This reports why there was no compiler to ask, if there was none.
    cir_assets_update(assets);
    return is_printed && diagnostics->error_count == 0;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    return cir_with_project_assets(invocation, print_schemas);
}

const CirCommand cir_schema_command = {
    .name = "schema",
    .operand = "PROJECT",
    .summary = "Print what may be typed in each component and file, as JSON.",
    .description = "It covers the project's plug-ins. Default: the working folder.",
    .run = run,
};
