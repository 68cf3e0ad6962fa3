/* What every test may need: scratch folders, the reference corpus and its tables, hashes. */
#pragma once

#include "base/wg-source.h"
#include "image/wg-image.h"

/* g_test_init (), with a home folder of its own that is emptied with each test's scratch folder. */
void test_init (int *argc, char ***argv);
/* Without that, for tests that are given a home by tests/support/with-display. */
void test_init_with_real_folders (int *argc, char ***argv);

/* A path in the current test's scratch folder, which is removed with the test. The test owns the
 * string, as it does every const string returned here. */
const char *test_path (const char *relative);
const char *test_write (const char *relative, GBytes *bytes);
const char *test_write_text (const char *relative, const char *text);
/* A file of `size` zeros, which takes no room on the disk. */
const char *test_write_zeros (const char *relative, guint64 size);
GBytes *test_read (const char *path);
void test_remove_folder (const char *folder);
/* The bytes of all the files below it. */
guint64 test_measure_folder (const char *folder);
WgSource *test_source (const void *data, gsize size);

/* A path in the sample game that was built. Nothing may be written there. */
const char *test_sample (const char *relative);

/* A path under $WATERGLASS_SHARED. Without that folder it marks the test skipped and gives NULL. */
const char *test_shared (const char *relative);
/* The rows of a tab-separated table there, each a GHashTable by column name; NULL when skipped.
 * The test owns them. */
GPtrArray *test_shared_table (const char *relative);
const char *test_cell (GPtrArray *table, guint row, const char *column);
gint64 test_cell_int (GPtrArray *table, guint row, const char *column);

char *test_hash (const void *data, gsize size);
/* The SHA-256 of the image as RGBA bytes. */
char *test_hash_image (WgImage *image);

/* Runs the main loop until `condition` holds, and fails the test if it never does. */
#define test_wait_for(condition)                                                                   \
  for (gint64 give_up_ = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND;; test_turn ())         \
    if (condition)                                                                                 \
      break;                                                                                       \
    else if (g_get_monotonic_time () > give_up_)                                                   \
  g_error ("%s: waited in vain for %s", G_STRLOC, #condition)

void test_turn (void);

#define test_assert_contains(text, part)                                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const char *whole_ = (text), *part_ = (part);                                                  \
    if (whole_ == NULL || strstr (whole_, part_) == NULL)                                          \
      g_error ("%s: “%s” is not in “%s”", G_STRLOC, part_, whole_ ?: "(null)");                    \
  }                                                                                                \
  G_STMT_END
