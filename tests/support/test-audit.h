/* A small game in the test's scratch folder, and what `audit` and `collect` say of it. The current
 * test owns whatever these return. */
#pragma once

#include "support/test-cli.h"
#include "support/test-packs.h"

/* Writes test_build_replaceable () as Game/Textures/Pkg.utx, and returns that path. */
const char *test_write_game (void);
/* `relative` lies in the game's Textures. Takes ownership of `bytes`. */
const char *test_put (const char *relative, GBytes *bytes);
/* Returns a faultless replacement for the texture of that seed, at twice its size. */
GBytes *test_good_dds (guint32 seed);
/* Returns the texture of that seed as an upscaler gives it back: enlarged, and without alpha. */
WgImage *test_upscale (guint32 seed, int factor);
/* Writes Game/Textures/Old.utx, and hd/Textures/old.utx with its objects in another order. There
 * Same is unchanged, Wall.Good and Wrong have gained compressed mips, Gone is gone and Extra is
 * new. */
void test_write_rebuilt_pair (void);

/* Runs a line as test_run_line () does, with --json, and expects that exit status. */
G_GNUC_PRINTF (2, 3) JsonObject *test_report (int status, const char *format, ...);
/* Returns the row of `file`, whose message must contain `words`. `status` may be NULL. */
JsonObject *test_expect_file (JsonObject *report,
                              const char *file,
                              const char *status,
                              const char *words);
/* Returns the kinds of a row's findings, as in "mask,seam". */
const char *test_finding_kinds (JsonObject *row);
/* Returns an array of strings, joined by commas. */
const char *test_json_join (JsonObject *parent, const char *array);
