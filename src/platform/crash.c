// After a crash the heap may be broken and any lock may be held, so all is made ready beforehand.
#define _GNU_SOURCE
#include "platform/crash.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/log.h"
#include "platform/elf.h"

enum {
    MOST_FRAMES = 64,
    KEPT_LINES = 32,
    LINE_SIZE = 512,
    HANDLER_STACK_SIZE = 256 * 1024,
    MOST_SECONDS = 5, // To write the log in, should the crash have left the loader locked.
};

static const struct {
    int number;
    const char *name;
} causes[] = {
    {SIGSEGV, "segmentation fault"}, {SIGBUS, "bus error"}, {SIGILL, "illegal instruction"},
    {SIGFPE, "arithmetic error"},    {SIGABRT, "abort"},
};

static struct {
    CirPath path;
    CirPath title;
    CirElfTable symbols; // The program's own, of which the loader knows only the exported.
    const void *program;
    CirLogListener listener;
    char lines[KEPT_LINES][LINE_SIZE]; // A ring.
    uint32_t line_count;
    atomic_flag is_writing;
    char stack[HANDLER_STACK_SIZE]; // For when the main thread's has run out.
} crash;

static void keep_line(void *context, CirLogLevel level, const char *line)
{
    (void)context;
    (void)level;
    snprintf(crash.lines[crash.line_count++ % KEPT_LINES], LINE_SIZE, "%s", line);
}

static void put(int file, const char *format, ...) CIR_PRINTF(2);

static void put(int file, const char *format, ...)
{
    char text[2 * sizeof(CirPath)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const ssize_t written = write(file, text, strlen(text));
    (void)written;
}

static const char *own_function_at(uintptr_t offset)
{
    const ElfW(Sym) *symbols = crash.symbols.items;
    for (size_t i = 0; i < crash.symbols.size / sizeof *symbols; i++) {
        if (ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC &&
            offset - symbols[i].st_value < symbols[i].st_size) {
            return cir_elf_text(crash.symbols, symbols[i].st_name);
        }
    }
    return NULL;
}

static void put_frame(int file, const void *address)
{
    Dl_info info;
    if (dladdr(address, &info) == 0) {
        put(file, "  ? (%p)\n", address);
        return;
    }

    // A return address may lie just past the end of its function.
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)info.dli_fbase;
    const char *name =
        info.dli_fbase == crash.program ? own_function_at(offset - 1) : info.dli_sname;
    put(file, "  %s (%s+0x%zx)\n", name == NULL ? "?" : name, cir_path_file_name(info.dli_fname),
        (size_t)offset);
}

static void put_report(int file, const char *cause)
{
    put(file, "%s\nCrashed: %s\n\nStack:\n", crash.title.text, cause);

    void *frames[MOST_FRAMES];
    const int count = backtrace(frames, MOST_FRAMES);
    for (int i = 0; i < count; i++) {
        put_frame(file, frames[i]);
    }

    put(file, "\nLast lines of the log:\n");
    const uint32_t first = crash.line_count - CIR_MIN(crash.line_count, (uint32_t)KEPT_LINES);
    for (uint32_t i = first; i < crash.line_count; i++) {
        put(file, "  %s\n", crash.lines[i % KEPT_LINES]);
    }
}

static void on_crash(int number)
{
    // Another thread has crashed too, and is about to end the process.
    while (atomic_flag_test_and_set(&crash.is_writing)) {
        pause();
    }
    alarm(MOST_SECONDS);

    uint32_t cause = 0;
    while (causes[cause].number != number) {
        cause++;
    }

    const int file = open(crash.path.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    put_report(file < 0 ? STDERR_FILENO : file, causes[cause].name);
    if (file >= 0) {
        put(STDERR_FILENO, "error: the game has crashed (%s); please send its makers %s\n",
            causes[cause].name, crash.path.text);
    }

    signal(number, SIG_DFL);
    raise(number);
}

static void read_own_symbols(void)
{
    CirPath path;
    CirMapping program;
    if (cir_executable_path(&path, NULL) && cir_file_map(path.text, &program, NULL)) {
        crash.symbols = cir_elf_table(program, SHT_SYMTAB);
    }

    Dl_info info;
    crash.program = dladdr(&crash, &info) == 0 ? NULL : info.dli_fbase;
}

void cir_crash_log_start(const char *path, const char *title)
{
    crash.path = cir_path_format("%s", path);
    crash.title = cir_path_format("%s", title);
    crash.listener.receive = keep_line;
    cir_log_listen(&crash.listener);
    read_own_symbols();

    // The first trace loads the unwinder.
    void *frame;
    backtrace(&frame, 1);

    sigaltstack(&(stack_t){.ss_sp = crash.stack, .ss_size = sizeof crash.stack}, NULL);
    const struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    for (uint32_t i = 0; i < CIR_COUNT(causes); i++) {
        sigaction(causes[i].number, &action, NULL);
    }
}
