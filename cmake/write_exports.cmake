# A script: writes OUTPUT, a file of linker options that keep and export each symbol which the
# preprocessed C in DECLARATIONS declares, and those in the list ALSO.

file(READ ${DECLARATIONS} text)
string(REGEX MATCHALL "cir_[a-z0-9_]+" symbols "${text}")
list(REMOVE_DUPLICATES symbols)

string(REGEX MATCHALL "static inline [^(]+" inline_functions "${text}")
list(TRANSFORM inline_functions REPLACE ".*[ *]" "")
list(REMOVE_ITEM symbols ${inline_functions})

set(options "")
foreach(symbol IN LISTS symbols ALSO)
    string(APPEND options "--undefined=${symbol} --export-dynamic-symbol=${symbol}\n")
endforeach()

# This brings in the object that defines ALSO, even if a shared libm has been seen by then.
string(APPEND options "--undefined=cir_repeatable_math_linked\n")
file(WRITE ${OUTPUT} "${options}")
