// The sign of a NaN depends on the processor that made it, and the C library shows it. Lua's `..`
// turns a number into text with no hook but its call of the library. So, as with `sin`, the program
// defines that function itself, and Lua binds to it. Lua is built with _FORTIFY_SOURCE, which gives
// its snprintf this name.
#include <luaconf.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

// The linker is told to look for this, which brings the file in ahead of the C library.
extern const int cir_repeatable_text_linked;
const int cir_repeatable_text_linked = 1;

// Both are in the Linux Standard Base.
int cir_checked_format(char *text, size_t size, int flag, size_t room, const char *format,
                       ...) __asm__("__snprintf_chk");
int cir_checked_format_list(char *text, size_t size, int flag, size_t room, const char *format,
                            va_list arguments) __asm__("__vsnprintf_chk");

int cir_checked_format(char *text, size_t size, int flag, size_t room, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = cir_checked_format_list(text, size, flag, room, format, arguments);
    va_end(arguments);

    const bool is_lua_number = size >= sizeof "-nan" && strcmp(format, LUA_NUMBER_FMT) == 0;
    if (is_lua_number && strcmp(text, "-nan") == 0) {
        memcpy(text, "nan", sizeof "nan");
        return length - 1;
    }
    return length;
}
