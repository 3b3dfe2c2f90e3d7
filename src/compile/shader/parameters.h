// compile/shader/parameters.h: what a .shader file lets a material set. Both compilers read this.
#pragma once

#include "compile/job.h"
#include "compile/shader/shader_source.h"

// Reads the .shader file at `path`, and fills the parameters and textures of `shader`, apart from
// the textures' images. Each error is the same whichever job meets it, so it is shown only once.
bool cir_shader_read_declarations(CirCompileJob *job, const char *path, CirShaderSource *source,
                                  CirShader *shader);

// Checks one declaration, and fills `parameter` from it.
bool cir_shader_declare_parameter(CirDiagnostics *diagnostics, const CirNamedParameterSource *named,
                                  CirShaderParameter *parameter);

// Reports a value, typed in the file at `path`, that has the wrong type, range or choice.
bool cir_shader_check_value(CirDiagnostics *diagnostics, const char *path,
                            const CirShaderParameter *parameter, const CirLiteral *value);

// Gives the name of the texture that a path, typed in the file `typed_in`, stands for in a slot.
bool cir_shader_resolve_image(CirCompileJob *job, const CirShaderTexture *slot,
                              const char *typed_in, CirWord typed, CirName *texture);
