#include "compile/script/script_compiler.h"

#include "script/lua/resource.h"

static bool compile_data(CirCompileJob *job)
{
    CirSource source;
    if (cir_job_read_sjson(job, job->path, CIR_NOWHERE) == NULL ||
        !cir_job_read_text(job, job->path, CIR_NOWHERE, &source)) {
        return false;
    }

    const CirScriptData data = {{{.pointer = source.bytes, .count = (uint32_t)source.size}}};
    return cir_job_emit(job, &data);
}

const CirCompiler cir_data_compiler = {&cir_data_resource, .compile = compile_data};
