/* The seeds and targets of the archive formats, for the table in fuzz-targets.c. */
#pragma once

#include <glib.h>

/* `folder` is where the targets write their files. */
void fuzz_archives_init (const char *folder);

void fuzz_sow_paks (GPtrArray *seeds);
void fuzz_sow_wads (GPtrArray *seeds);
void fuzz_sow_loose_zips (GPtrArray *seeds);
void fuzz_sow_vpks (GPtrArray *seeds);
void fuzz_sow_umods (GPtrArray *seeds);
void fuzz_sow_uzs (GPtrArray *seeds);
void fuzz_sow_cache_inis (GPtrArray *seeds);
/* Each has its unpacked size in front, in two bytes. */
void fuzz_sow_lzham (GPtrArray *seeds);

gboolean fuzz_run_archive (GBytes *input);
gboolean fuzz_run_cache_ini (GBytes *input);
gboolean fuzz_run_lzham (GBytes *input);
