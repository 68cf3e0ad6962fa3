/* libFuzzer's way into a target. build-aux/fuzz runs it, and names the target in FUZZ_TARGET and
 * an empty folder in FUZZ_SCRATCH. With FUZZ_SOW set to a folder, it writes the target's seeds
 * there and stops. Without a target it lists them. */
#include "base/output/wg-output.h"
#include "base/wg-cache.h"
#include "fuzz/fuzz-targets.h"
#include "subjects/wg-subjects.h"

#include <stdlib.h>

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);
size_t LLVMFuzzerMutate (guint8 *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, guint seed);

static const FuzzTarget *target = fuzz_targets;

/* In place of GLib's. With one thread, an input covers the same code each time. */
guint
g_get_num_processors (void)
{
  return 1;
}

/* In place of the caches, which would make every input look like a leak and call for a search. */
gpointer
wg_cache_lookup (WgCache *cache, const char *key)
{
  return NULL;
}

gpointer
wg_cache_steal (WgCache *cache, const char *key)
{
  return NULL;
}

void
wg_cache_insert (WgCache *cache, const char *key, gpointer value, gsize size)
{
  cache->unref (value);
}

static void
sow (const char *folder)
{
  g_autoptr (GPtrArray) seeds = fuzz_target_list_seeds (target);

  for (guint i = 0; i < seeds->len; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/seed-%u", folder, i);

      g_assert_true (wg_output_save (path, seeds->pdata[i], NULL));
    }
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  const char *name = g_getenv ("FUZZ_TARGET");

  while (target->name != NULL && g_strcmp0 (target->name, name) != 0)
    target++;
  if (target->name == NULL)
    {
      for (target = fuzz_targets; target->name != NULL; target++)
        g_print ("%s\n", target->name);
      exit (name != NULL ? EXIT_FAILURE : EXIT_SUCCESS);
    }
  if (g_getenv ("FUZZ_SOW") != NULL)
    {
      sow (g_getenv ("FUZZ_SOW"));
      exit (EXIT_SUCCESS);
    }
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  g_assert_nonnull (g_getenv ("FUZZ_SCRATCH"));
  wg_subjects_register ();
  fuzz_targets_init (g_getenv ("FUZZ_SCRATCH"));
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) input = g_bytes_new (data, size);

  target->run (input);
  return 0;
}

size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t max_size, guint seed)
{
  if (seed % 4 != 0 && g_utf8_validate_len ((const char *) data, size, NULL))
    return fuzz_swap_number (data, size, max_size, seed / 4);
  size = LLVMFuzzerMutate (data, size, max_size);
  if (target->repair != NULL && seed % 16 != 0)
    target->repair (data, size);
  return size;
}
