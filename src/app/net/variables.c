#include "app/net/variables.h"

#include "base/variables.h"
#include "cirrate/input.h"
#include "net/link/link.h"

const CirVariableDesc cir_net_name_variable = {
    .name = "net.name",
    .doc = "What the others in a match call this machine's players. Read on hosting or joining.",
    .initial = {&cir_type_name},
};

const CirVariableDesc cir_net_seats_variable = {
    .name = "net.seats",
    .doc = "How many play at this machine in a match. Read on hosting or joining.",
    .initial = {&cir_type_uint, {.natural = 1}},
    .min = 1,
    .max = CIR_MAX_PLAYERS,
};

const CirVariableDesc cir_net_max_players_variable = {
    .name = "net.max_players",
    .doc = "How many players a server has room for, its own among them. Read on hosting.",
    .initial = {&cir_type_uint, {.natural = CIR_MAX_PLAYERS}},
    .min = 1,
    .max = CIR_MAX_PLAYERS,
};

const CirVariableDesc cir_net_transport_variable = {
    .name = "net.transport",
    .doc = "What carries packets: `enet`, or a plug-in's. Default: a plug-in's, if there is one.",
    .initial = {&cir_type_name},
};

const CirVariableDesc cir_net_timeout_variable = {
    .name = "net.timeout",
    .doc = "The seconds of silence after which a peer counts as lost. Read on hosting or joining.",
    .initial = {&cir_type_float, {.number = 10}},
    .min = CIR_LINK_SHORTEST_TIMEOUT,
    .max = 3600,
};

const CirVariableDesc cir_net_rollback_budget_variable = {
    .name = "net.rollback_budget",
    .doc = "The milliseconds of a frame that a client may spend simulating again. Input is delayed "
           "until that fits. Read on joining.",
    .initial = {&cir_type_float, {.number = 8}},
    .min = 0.1,
    .max = 1000,
};

const CirVariableDesc cir_net_delay_variable = {
    .name = "net.delay",
    .doc = "For testing: holds back this machine's packets by so many milliseconds, each way.",
    .initial = {&cir_type_float},
    .max = 2000,
};

const CirVariableDesc cir_net_jitter_variable = {
    .name = "net.jitter",
    .doc = "For testing: holds back each packet by up to so many milliseconds more, at random.",
    .initial = {&cir_type_float},
    .max = 2000,
};

const CirVariableDesc cir_net_loss_variable = {
    .name = "net.loss",
    .doc = "For testing: the share of this machine's packets that are lost, each way.",
    .initial = {&cir_type_float},
    .max = 1,
};

const CirVariableDesc cir_net_speed_variable = {
    .name = "net.speed",
    .doc = "For testing: on a server, makes time pass so many times as fast for every peer.",
    .initial = {&cir_type_float, {.number = 1}},
    .min = 1.0 / 16,
    .max = 256,
};

CirScalar cir_net_variable(const CirContext *context, const CirVariableDesc *desc)
{
    return cir_variables_find(context->variables, desc->name)->value;
}

const char *cir_net_variable_text(const CirContext *context, const CirVariableDesc *desc)
{
    const CirName name = cir_net_variable(context, desc).name;
    return name == 0 ? "" : cir_name_text(name);
}
