// cli/doctor/report.h: what `cirrate doctor` has found, as text or as JSON.
#pragma once

#include "base/buffer.h"

typedef enum CirHealth {
    CIR_HEALTH_OK,
    CIR_HEALTH_ABSENT,  // But a machine can do without it.
    CIR_HEALTH_MISSING, // Some command will fail for want of it.
} CirHealth;

typedef struct CirHealthReport {
    CirBuffer text;
    bool is_json;
    const char *group;
    uint32_t count;
    uint32_t missing_count;
} CirHealthReport;

void cir_health_begin(CirHealthReport *report);
void cir_health_begin_group(CirHealthReport *report, const char *group);
void cir_health_add(CirHealthReport *report, CirHealth health, const char *name, const char *format,
                    ...) CIR_PRINTF(4);
void cir_health_end(CirHealthReport *report);

// Adds a group for each kind of thing that the engine needs.
void cir_health_check_all(CirHealthReport *report);
