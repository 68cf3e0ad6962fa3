/* Archives of our own making, in every format, for the tests of every layer. The current test owns
 * whatever these return. */
#pragma once

#include "sample/wg-archive-builder.h"
#include "support/test-support.h"

/* A list of WgPackedFile, as the builders take it. */
#define TEST_FILES(...) ((const WgPackedFile[]){ __VA_ARGS__, { NULL } })

/* Takes ownership of `bytes`, and returns them. */
GBytes *test_keep (GBytes *bytes);
GBytes *test_string (const char *text);
/* Words, runs and records of every length, which compress as a game's data does. */
GBytes *test_filler (gsize size, guint32 seed);

/* The names that test_write_archive () takes, ending with NULL. */
extern const char *const test_archive_kinds[];
/* Writes an archive into `folder`, with its data file if it has one, and returns its path. Each
 * file's option is replaced by what that kind needs. */
const char *test_write_archive (const char *kind, const char *folder, const WgPackedFile *files);
