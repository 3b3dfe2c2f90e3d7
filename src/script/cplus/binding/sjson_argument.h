// script/cplus/binding/sjson_argument.h: a string of SJSON that stands for a table or a struct.
#pragma once

#include "script/cplus/binding/catalogue.h"

bool cir_cplus_takes_sjson(const CirCplusParameter *parameter);

// The value lives in the arena. An error has no position, but says where in the text it is.
bool cir_cplus_read_sjson(const CirCplusParameter *parameter, const char *text, CirArena *arena,
                          CirScalar *value, CirError *error);
