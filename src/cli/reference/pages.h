// cli/reference/pages.h: the reference pages, written as Markdown from the engine's own tables.
#pragma once

#include "base/buffer.h"
#include "cirrate/module.h"

void cir_reference_write_functions(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_components(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_render_config(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_effects(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_atlases(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_fields(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_menus(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_sounds(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_variables(CirBuffer *page, const CirRegistry *registry);

// Not Markdown: a whole file of definitions for the Lua language server.
void cir_reference_write_lua(CirBuffer *page, const CirRegistry *registry);

// Nor is this: the same for an editor of C+, as declarations that its compiler accepts.
void cir_reference_write_cplus(CirBuffer *page, const CirRegistry *registry);

// These are written from the table of commands: cirrate(1), in roff, and each shell's completion.
void cir_reference_write_manual_page(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_bash(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_fish(CirBuffer *page, const CirRegistry *registry);
void cir_reference_write_zsh(CirBuffer *page, const CirRegistry *registry);

// A type's name; or, for an enum, its words.
void cir_reference_write_type(CirBuffer *page, const CirType *type);

// A table of a struct's fields, and more rows for it. Only fields that have a text are shown: the
// others are filled by the engine.
void cir_reference_write_table(CirBuffer *page, const char *first_column, const CirType *type);
void cir_reference_write_rows(CirBuffer *page, const CirType *type);

// Calls `write` once for each struct that a function is given, or gives.
typedef void CirRecordWriter(CirBuffer *page, const CirType *type, bool is_given);
void cir_reference_each_record(CirBuffer *page, const CirRegistry *registry,
                               CirRecordWriter *write);
