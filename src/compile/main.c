// cirrate-compile: the child process in which `cirrate` runs every importer and compiler.
#include <stdio.h>
#include <string.h>

#include "app/modules.h"
#include "asset/tether.h"
#include "compile/compilers.h"
#include "compile/driver/server.h"
#include "platform/process.h"

int main(int argument_count, char **arguments)
{
    CirPipe pipe;
    if (argument_count != 2 || strcmp(arguments[1], CIR_SERVE_ARGUMENT) != 0 ||
        !cir_process_parent_pipe(&pipe)) {
        fputs("cirrate-compile is started by cirrate. To compile a project, run `cirrate build`.\n",
              stderr);
        return 2;
    }

    CirHeap heap = {0};
    const CirServerDesc desc = {&heap, &cir_builtin_registry, cir_builtin_compilers,
                                .hung_up = cir_process_exit};
    cir_server_run(&desc, &pipe);
    return 0;
}
