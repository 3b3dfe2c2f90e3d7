#include "cli/console/editor.h"

#include <histedit.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "app/console/choices.h"
#include "app/console/history.h"
#include "base/source.h"
#include "platform/library.h"

#define LIBEDIT_FUNCTIONS(FUNCTION)                                                                \
    FUNCTION(el_deletestr)                                                                         \
    FUNCTION(el_end)                                                                               \
    FUNCTION(el_get)                                                                               \
    FUNCTION(el_gets)                                                                              \
    FUNCTION(el_init)                                                                              \
    FUNCTION(el_insertstr)                                                                         \
    FUNCTION(el_line)                                                                              \
    FUNCTION(el_set)                                                                               \
    FUNCTION(el_source)                                                                            \
    FUNCTION(el_wgetc)                                                                             \
    FUNCTION(el_wset)                                                                              \
    FUNCTION(history)                                                                              \
    FUNCTION(history_end)                                                                          \
    FUNCTION(history_init)

#define MEMBER(name) __typeof__(name) *(name);
#define LOOK_UP(name)                                                                              \
    editor->name = (__typeof__(editor->name))cir_library_function(library, #name);                 \
    missing = editor->name == NULL ? #name : missing;

enum {
    MAX_LINES_AT_ONCE = 256 // Of the log, so that a flood of it cannot lock out the keys.
};

struct CirEditor {
    LIBEDIT_FUNCTIONS(MEMBER)
    CirHeap *heap;
    CirLogStream *stream;
    EditLine *terminal;
    History *recalled; // libedit's copy of `typed`.
    CirTypedLines typed;
    CirBuffer line;

    CirChoices choices;
    size_t choice_start;
    CirBuffer
        completed; // The line up to the caret as the last Tab left it. If it still is, browse.
};

void cir_editor_print(const char *text)
{
    for (; *text != '\0'; text++) {
        const unsigned char byte = (unsigned char)*text;
        putchar((byte < ' ' && byte != '\n') || byte == 0x7F ? ' ' : byte);
    }
}

void cir_editor_print_line(const char *line)
{
    cir_editor_print(line);
    putchar('\n');
    fflush(stdout);
}

static CirLibrary *open_libedit(CirError *error)
{
    return cir_library_open("edit", 2, error);
}

static bool load(CirEditor *editor, CirError *error)
{
    CirLibrary *library = open_libedit(error);
    const char *missing = NULL;
    if (library != NULL) {
        LIBEDIT_FUNCTIONS(LOOK_UP)
    }
    return (library != NULL && missing == NULL) ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                    "typing needs libedit; install the package 'libedit2' (%s)",
                    missing != NULL ? missing : error->message);
}

// A callback is given only libedit's object, and the functions are in ours.
static CirEditor *editor_of(EditLine *terminal)
{
    const CirLibraryFunction get = cir_library_function(open_libedit(NULL), "el_get");
    CirEditor *editor = NULL;
    ((__typeof__(el_get) *)get)(terminal, EL_CLIENTDATA, &editor);
    return editor;
}

static void read_to_caret(const CirEditor *editor, CirBuffer *head)
{
    const LineInfo *line = editor->el_line(editor->terminal);
    cir_buffer_clear(head);
    cir_buffer_write(head, line->buffer, (size_t)(line->cursor - line->buffer));
}

static void replace_word(CirEditor *editor, const char *word)
{
    int characters = 0;
    for (size_t i = editor->choice_start; i < editor->line.size; i++) {
        characters += cir_byte_starts_character((char)editor->line.bytes[i]);
    }

    editor->el_deletestr(editor->terminal, characters);
    editor->el_insertstr(editor->terminal, word);
    read_to_caret(editor, &editor->completed);
}

static void list_choices(const CirEditor *editor)
{
    int terminal_width = 0;
    editor->el_get(editor->terminal, EL_GETTC, "co", &terminal_width);

    const int width = (int)cir_choices_widest(&editor->choices) + 2;
    const uint32_t columns = (uint32_t)CIR_MAX(terminal_width / width, 1);
    for (uint32_t i = 0; i < editor->choices.count; i++) {
        const char *word = cir_choices_at(&editor->choices, i);
        cir_editor_print(i % columns == 0 ? "\n" : "");
        cir_editor_print(word);
        printf("%*s", width - (int)strlen(word), "");
    }
    puts("");
}

static unsigned char complete(CirEditor *editor, bool is_forward)
{
    read_to_caret(editor, &editor->line);
    const char *head = cir_buffer_text(&editor->line);
    if (editor->choices.count > 0 && strcmp(head, cir_buffer_text(&editor->completed)) == 0) {
        replace_word(editor, cir_choices_move(&editor->choices, is_forward));
        return CC_REFRESH;
    }

    const char *words =
        cir_client_call(editor->stream->client, "console.complete", head, &(CirError){0});
    const char *typed = cir_choices_begin(&editor->choices, words == NULL ? "" : words);
    if (typed == NULL) {
        return CC_REFRESH_BEEP;
    }

    editor->choice_start = (size_t)(cir_last_word(head) - head);
    replace_word(editor, typed);
    if (editor->choices.count == 0) {
        return CC_REFRESH;
    }
    list_choices(editor);
    return CC_REDISPLAY;
}

static unsigned char complete_forward(EditLine *terminal, int key)
{
    (void)key;
    return complete(editor_of(terminal), true);
}

static unsigned char complete_back(EditLine *terminal, int key)
{
    (void)key;
    return complete(editor_of(terminal), false);
}

static const char *prompt(EditLine *terminal)
{
    (void)terminal;
    return "> ";
}

// Writes over the line being typed, which is then drawn again below. True if more may be waiting.
static bool show_log(const CirEditor *editor)
{
    int count = 0;
    const char *line = NULL;
    while (count < MAX_LINES_AT_ONCE && (line = cir_log_stream_take(editor->stream)) != NULL) {
        fputs(count++ == 0 ? "\r\033[K" : "", stdout);
        cir_editor_print_line(line);
    }

    if (count > 0) {
        editor->el_set(editor->terminal, EL_REFRESH);
    }
    return line != NULL;
}

// Waits for a key and for the log at once. libedit's own reader then decodes the key.
static int read_key(EditLine *terminal, wchar_t *key)
{
    CirEditor *editor = editor_of(terminal);
    do {
        if (show_log(editor)) {
            cir_signal_raise(&editor->stream->arrived);
        }
        if (editor->stream->is_over) {
            return 0;
        }
    } while (!cir_signal_wait_or_input(&editor->stream->arrived));

    editor->el_wset(terminal, EL_GETCFN, EL_BUILTIN_GETCFN);
    const int count = editor->el_wgetc(terminal, key);
    editor->el_wset(terminal, EL_GETCFN, read_key);
    return count;
}

static void configure(CirEditor *editor)
{
    EditLine *terminal = editor->terminal;
    editor->el_set(terminal, EL_CLIENTDATA, editor);
    editor->el_set(terminal, EL_EDITOR, "emacs");
    editor->el_set(terminal, EL_SIGNAL, 1);
    editor->el_set(terminal, EL_PROMPT, prompt);
    editor->el_wset(terminal, EL_GETCFN, read_key);
    editor->el_set(terminal, EL_HIST, editor->history, editor->recalled);

    // el_set would copy these names, and never free them.
    editor->el_wset(terminal, EL_ADDFN, L"complete", L"Complete a word", complete_forward);
    editor->el_wset(terminal, EL_ADDFN, L"complete-back", L"Choose the word before", complete_back);
    editor->el_set(terminal, EL_BIND, "^I", "complete", NULL);
    editor->el_set(terminal, EL_BIND, "\033[Z", "complete-back", NULL);
    editor->el_set(terminal, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    editor->el_set(terminal, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    editor->el_set(terminal, EL_BIND, "^R", "em-inc-search-prev", NULL);
    editor->el_source(terminal, NULL);

    HistEvent event;
    editor->history(editor->recalled, &event, H_SETSIZE, CIR_HISTORY_MAX_LINES);
    editor->history(editor->recalled, &event, H_SETUNIQUE, 1);
    cir_typed_lines_load(&editor->typed);
    for (uint32_t age = editor->typed.count; age > 0; age--) {
        editor->history(editor->recalled, &event, H_ENTER, cir_typed_lines_at(&editor->typed, age));
    }
}

CirEditor *cir_editor_create(CirHeap *heap, CirLogStream *stream, CirError *error)
{
    CirEditor *editor = cir_heap_allocate(heap, sizeof *editor);
    if (editor == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    const CirBuffer empty = {.heap = heap};
    *editor = (CirEditor){.heap = heap,
                          .stream = stream,
                          .typed = {empty},
                          .line = empty,
                          .choices = {empty},
                          .completed = empty};
    if (!load(editor, error)) {
        cir_editor_destroy(editor);
        return NULL;
    }

    // The game reads UTF-8, whatever the user's locale says.
    setlocale(LC_CTYPE, "C.UTF-8");
    editor->terminal = editor->el_init("cirrate", stdin, stdout, stderr);
    editor->recalled = editor->history_init();
    if (editor->terminal == NULL || editor->recalled == NULL) {
        (void)cir_fail_memory(error);
        cir_editor_destroy(editor);
        return NULL;
    }

    configure(editor);
    return editor;
}

void cir_editor_destroy(CirEditor *editor)
{
    if (editor->terminal != NULL) {
        editor->el_end(editor->terminal);
    }
    if (editor->recalled != NULL) {
        editor->history_end(editor->recalled);
    }

    cir_buffer_free(&editor->typed.text);
    cir_buffer_free(&editor->line);
    cir_buffer_free(&editor->choices.words);
    cir_buffer_free(&editor->completed);
    cir_heap_free(editor->heap, editor);
}

const char *cir_editor_read(CirEditor *editor)
{
    int length = 0;
    const char *text = editor->el_gets(editor->terminal, &length);
    if (text == NULL || editor->stream->is_over) {
        puts("");
        return NULL;
    }

    editor->choices.count = 0;
    cir_buffer_clear(&editor->line);
    cir_buffer_write(&editor->line, text, strcspn(text, "\r\n"));

    const char *line = cir_buffer_text(&editor->line);
    if (line[0] != '\0') {
        editor->history(editor->recalled, &(HistEvent){0}, H_ENTER, line);
        cir_typed_lines_add(&editor->typed, line);
    }
    return line;
}
