/* The seeds and targets of the Quake and Source games' pictures and texts, for the table in
 * fuzz-targets.c. */
#pragma once

#include <glib.h>

/* `folder` is where the targets write their files. */
void fuzz_pictures_init (const char *folder);

void fuzz_sow_vtfs (GPtrArray *seeds);
void fuzz_sow_wals (GPtrArray *seeds);
void fuzz_sow_pcxs (GPtrArray *seeds);
void fuzz_sow_tgas (GPtrArray *seeds);
void fuzz_sow_jpegs (GPtrArray *seeds);
/* Each has the type that a WAD gives it in front, in one byte. */
void fuzz_sow_wad_lumps (GPtrArray *seeds);
void fuzz_sow_vmts (GPtrArray *seeds);
void fuzz_sow_game_infos (GPtrArray *seeds);

gboolean fuzz_run_vtf (GBytes *input);
gboolean fuzz_run_wal (GBytes *input);
gboolean fuzz_run_pcx (GBytes *input);
gboolean fuzz_run_tga (GBytes *input);
gboolean fuzz_run_jpeg (GBytes *input);
gboolean fuzz_run_wad_lump (GBytes *input);
gboolean fuzz_run_vmt (GBytes *input);
gboolean fuzz_run_game_info (GBytes *input);
