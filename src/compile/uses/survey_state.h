// compile/uses/survey_state.h: what lies behind a CirSurvey.
#pragma once

#include "asset/uses.h"
#include "base/map.h"
#include "compile/uses/survey.h"
#include "platform/thread.h"

#define CIR_NO_FILE UINT32_MAX

struct CirSurvey {
    const CirWorkshop *workshop;
    CirDriver *driver;
    CirSourceView view;
    CirArena arena;
    CirMap by_path;  // To the index of a file, or CIR_NO_FILE.
    CirMap reported; // The hash of each user with each path that it misses.
    CIR_ARRAY(CirUsedFile) files;
    CIR_ARRAY(CirUse) uses;
    CIR_ARRAY(CirMissingFile) missing;
    CIR_ARRAY(uint32_t) unread;
    uint32_t own_count;
    bool ran_out_of_memory;

    CirMutex mutex; // Guards the rest while the driver is busy.
    CirArena import_arena;
    CirMap imports; // From a unit's name to what came of importing it.
    bool has_lost_import;
};

static inline const char *cir_survey_path(const CirSurvey *survey, uint32_t file)
{
    return cir_text(&survey->files.items[file].path);
}

// The index of the file at a normalised path, or CIR_NO_FILE. One that is built in or mounted joins
// the list.
uint32_t cir_survey_find(CirSurvey *survey, const char *path);

// True for a path with the extension of some kind of content.
bool cir_survey_is_content(const CirSurvey *survey, const char *path);

// Does nothing if `used` is CIR_NO_FILE.
void cir_survey_add_use(CirSurvey *survey, CirUse use);

// Copies the texts.
void cir_survey_add_missing(CirSurvey *survey, CirMissingFile missing);

void cir_survey_add_unread(CirSurvey *survey, uint32_t file);

// Adds the uses that a file's text spells.
void cir_survey_read_text(CirSurvey *survey, uint32_t file);

// Has each model and map of the project imported. False if the driver was stopped.
bool cir_survey_import(CirSurvey *survey);

// Lists the files that the imports read, and what they missed.
void cir_survey_find_imported(CirSurvey *survey);

// Adds the uses of the imports that no text spells. Every text must have been read.
void cir_survey_add_imported(CirSurvey *survey);
