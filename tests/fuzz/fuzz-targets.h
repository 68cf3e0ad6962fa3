/* Each of our parsers as one function of bytes, for libFuzzer and for the mutation test alike. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  void (*sow) (GPtrArray *seeds);
  /* Returns whether `input` was taken for sound. */
  gboolean (*run) (GBytes *input);
  guint n_mutations; /* in an ordinary run of the tests, of all its seeds together */
  void (*repair) (guint8 *data, gsize size); /* may be NULL */
} FuzzTarget;

/* Ends with one that has no name. */
extern const FuzzTarget fuzz_targets[];

/* Targets write their files in `folder`, which also becomes the user's data folder. */
void fuzz_targets_init (const char *folder);
/* Puts an awkward number in place of one in `text`, which has `room` bytes, and returns the new
 * size. Random bytes would break the syntax, and never reach the code that uses the values. */
gsize fuzz_swap_number (guint8 *text, gsize size, gsize room, guint32 choice);
/* An array of GBytes. */
GPtrArray *fuzz_target_list_seeds (const FuzzTarget *target);
