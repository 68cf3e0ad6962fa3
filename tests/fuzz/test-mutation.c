/* Runs every fuzzing target on its seeds cut short and with bytes changed, and on the inputs in
 * findings/, each of which once broke it. It is built with AddressSanitizer and
 * UndefinedBehaviorSanitizer, which do the judging. */
#include "fuzz/fuzz-targets.h"
#include "support/test-support.h"

/* Headers and tables are at the ends of a file, and that is where a change does most harm. */
static gsize
choose_offset (GRand *random, gsize size)
{
  gsize near = g_rand_int_range (random, 0, MIN (size, 160));

  switch (g_rand_int_range (random, 0, 3))
    {
    case 0:
      return near;
    case 1:
      return size - 1 - near;
    default:
      return g_rand_int_range (random, 0, size);
    }
}

static void
change_bytes (GRand *random, guint8 *data, gsize size)
{
  static const guint8 nasty[] = { 0, 1, 0x3F, 0x40, 0x7F, 0x80, 0xFE, 0xFF };

  for (int changes = g_rand_int_range (random, 1, 4); changes > 0; changes--)
    data[choose_offset (random, size)] = g_rand_boolean (random)
                                             ? nasty[g_rand_int_range (random, 0, sizeof nasty)]
                                             : g_rand_int (random);
}

static GBytes *
mutate (const FuzzTarget *target, GRand *random, GBytes *seed)
{
  gsize size = g_bytes_get_size (seed);

  if (g_rand_int_range (random, 0, 10) == 0)
    return g_bytes_new (g_bytes_get_data (seed, NULL), choose_offset (random, size));

  gsize room = size + 100;
  guint8 *copy = memcpy (g_malloc (room), g_bytes_get_data (seed, NULL), size);
  if (g_utf8_validate_len ((const char *) copy, size, NULL) && g_rand_boolean (random))
    for (int changes = g_rand_int_range (random, 1, 5); changes > 0; changes--)
      size = fuzz_swap_number (copy, size, room, g_rand_int (random));
  else
    change_bytes (random, copy, size);
  if (target->repair != NULL)
    target->repair (copy, size);
  return g_bytes_new_take (g_realloc (copy, size), size);
}

static void
test_mutations (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autoptr (GPtrArray) seeds = fuzz_target_list_seeds (target);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (target->name));
  guint count = target->n_mutations * (g_test_thorough () ? 40 : 1), n_sound = 0;

  for (guint i = 0; i < seeds->len; i++)
    g_assert_true (target->run (seeds->pdata[i]));
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GBytes) input =
          mutate (target, random, seeds->pdata[g_rand_int_range (random, 0, seeds->len)]);

      n_sound += target->run (input);
    }
  /* Damage is noticed, and yet enough gets past the parser to try the code behind it. */
  g_assert_cmpuint (n_sound, >, count / 20);
  g_assert_cmpuint (n_sound, <, count - count / 20);
}

/* A finding's name starts with its target's and a dash. */
static void
test_findings (void)
{
  const char *folder = g_test_get_filename (G_TEST_DIST, "tests", "fuzz", "findings", NULL);
  g_autoptr (GDir) findings = g_dir_open (folder, 0, NULL);

  g_assert_nonnull (findings);
  for (const char *name; (name = g_dir_read_name (findings)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *prefix = g_strndup (name, strcspn (name, "-"));
      g_autoptr (GBytes) input = test_read (path);
      const FuzzTarget *target = fuzz_targets;

      while (target->name != NULL && !g_str_equal (target->name, prefix))
        target++;
      g_assert_nonnull (target->name);
      g_test_message ("%s", name);
      target->run (input);
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *scratch = g_dir_make_tmp ("waterglass-test-XXXXXX", NULL);

  fuzz_targets_init (scratch);
  test_init_with_real_folders (&argc, &argv);
  for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++)
    {
      g_autofree char *path = g_strconcat ("/mutation/", target->name, NULL);
      g_test_add_data_func (path, target, test_mutations);
    }
  g_test_add_func ("/mutation/findings", test_findings);

  int status = g_test_run ();
  test_remove_folder (scratch);
  return status;
}
