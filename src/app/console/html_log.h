// app/console/html_log.h: writes the log to CirEngineDesc's `html_log` as a web page.
//
// Each line is written as it comes, so the page is there to read after a crash.
#pragma once

#include "cirrate/service.h"

extern const CirService cir_html_log_service;
