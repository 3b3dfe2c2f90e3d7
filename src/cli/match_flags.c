#include "cli/match_flags.h"

#include <stdlib.h>
#include <string.h>

#include "platform/encoding.h"
#include "platform/files.h"

#define FLAG(member) offsetof(CirMatchFlags, member)

const CirOption cir_hosting_options[] = {
    {"level", CIR_OPTION_TEXT, FLAG(level), "PATH",
     "Start in this level of the project, in place of the one that project.sjson names."},
    {"host", CIR_OPTION_TEXT, FLAG(host), "[ADDRESS:]PORT",
     "Let others join on this UDP port. With 0, take a free one and log it."},
    {"players", CIR_OPTION_UINT, FLAG(players), "N",
     "Wait for N players before the first tick. A host's own count.", .min = 1,
     .max = CIR_MAX_PLAYERS},
    {"password-file", CIR_OPTION_TEXT, FLAG(password_file), "F",
     "Take the match's password from F's first line. Default: " CIR_PASSWORD_VARIABLE
     " in the environment, or none."},
    {0},
};

static CirExitStatus check_flags(const CirInvocation *invocation, CirNetRole role)
{
    const CirMatchFlags *flags = invocation->settings;
    const CirCommand *command = invocation->command;
    const bool is_server = role == CIR_NET_HOST || role == CIR_NET_SERVER;

    if (flags->players > 0 && !is_server) {
        return cir_command_misuse(command, "--players is for the one who has --host");
    }
    if (role == CIR_NET_OFFLINE) {
        return flags->password_file == NULL
                   ? CIR_EXIT_DONE
                   : cir_command_misuse(command, "--password-file needs --host or --join");
    }
    if (flags->run.paused || flags->run.replay != NULL) {
        return cir_command_misuse(command, "a match runs in real time, so it cannot have %s",
                                  flags->run.paused ? "--paused" : "--replay");
    }
    if (!is_server && (flags->run.load != NULL || flags->run.record != NULL)) {
        return cir_command_misuse(command, "a match's state is its server's, so give %s to that",
                                  flags->run.load != NULL ? "--load" : "--record");
    }
    return CIR_EXIT_DONE;
}

// Without the spaces at its end, which nobody can see, and which Windows' `echo` adds.
static size_t length_of_first_line(const char *text)
{
    size_t length = strcspn(text, "\r\n");
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        length--;
    }
    return length;
}

static bool read_first_line(CirArena *arena, const char *path, const char **line, CirError *error)
{
    CirBuffer bytes = {.heap = arena->heap};
    const bool is_read = cir_file_read(path, &bytes, error);
    CirSource source = {path, cir_buffer_text(&bytes), bytes.size};
    const bool is_text = is_read && cir_encoding_to_utf8(arena, &source, error);
    *line =
        is_text ? cir_arena_copy(arena, source.bytes, length_of_first_line(source.bytes)) : NULL;
    cir_buffer_free(&bytes);
    return is_text && (*line != NULL || cir_fail_memory(error));
}

// Never from a flag, which any user of the machine can read.
static bool find_password(CirArena *arena, const char *file, const char **password, CirError *error)
{
    if (file == NULL) {
        *password = getenv(CIR_PASSWORD_VARIABLE);
        return true;
    }
    if (!read_first_line(arena, file, password, error)) {
        return false;
    }

    // An open match is not what somebody who gave a file had in mind.
    return (*password)[0] != '\0' || cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(file),
                                              "the first line is empty; put the password there");
}

static bool start_match(const CirInvocation *invocation, CirNetRole role, CirEngine *engine,
                        CirError *error)
{
    const CirMatchFlags *flags = invocation->settings;
    CirNetDesc desc = {
        .role = role,
        .address = role == CIR_NET_CLIENT ? flags->join : flags->host,
        .awaited_players = flags->players,
        .has_last_tick = cir_arguments_have(&invocation->arguments, "frames"),
        .last_tick = flags->run.frames,
    };

    CirArena arena = {.heap = invocation->heap};
    const bool is_started = find_password(&arena, flags->password_file, &desc.password, error) &&
                            cir_net_start(engine, &desc, error);
    cir_arena_free(&arena);
    return is_started;
}

CirExitStatus cir_match_flags_run(const CirInvocation *invocation, CirNetRole role)
{
    CirEngineDesc desc;
    CirExitStatus status = check_flags(invocation, role);
    if (status == CIR_EXIT_DONE) {
        status = cir_run_flags_describe(invocation, &desc);
    }
    if (status != CIR_EXIT_DONE) {
        return status;
    }
    const CirMatchFlags *flags = invocation->settings;
    desc.project = invocation->operand;
    desc.level = flags->level;
    desc.edits = flags->edits;
    desc.keeps_history = role != CIR_NET_SERVER && !desc.edits;
    desc.paused |= desc.edits;
    if (desc.edits && desc.mode == CIR_ENGINE_WINDOW) {
        desc.mode = CIR_ENGINE_HEADLESS;
    }

    CirError error;
    CirEngine *engine = cir_engine_create(&desc, &error);
    const bool is_ready = engine != NULL && start_match(invocation, role, engine, &error);
    status = is_ready ? cir_run_flags_run(invocation, engine) : cir_command_fail(&error);
    cir_engine_destroy(engine);
    return status;
}
