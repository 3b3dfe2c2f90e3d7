// app/net/variables.h: the `net.` variables. None is state.
#pragma once

#include "base/context.h"

extern const CirVariableDesc cir_net_name_variable;
extern const CirVariableDesc cir_net_seats_variable;
extern const CirVariableDesc cir_net_max_players_variable;
extern const CirVariableDesc cir_net_transport_variable;
extern const CirVariableDesc cir_net_timeout_variable;
extern const CirVariableDesc cir_net_rollback_budget_variable;
extern const CirVariableDesc cir_net_delay_variable;
extern const CirVariableDesc cir_net_jitter_variable;
extern const CirVariableDesc cir_net_loss_variable;
extern const CirVariableDesc cir_net_speed_variable;

// The present value of one of those.
CirScalar cir_net_variable(const CirContext *context, const CirVariableDesc *desc);

// The same for one that is a name. Never NULL.
const char *cir_net_variable_text(const CirContext *context, const CirVariableDesc *desc);
