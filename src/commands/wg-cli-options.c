#include "config.h"

#include "commands/wg-cli-options.h"

/* GLib does not say whether a number was given, so each starts at one that nobody gives. */
typedef struct
{
  const GOptionEntry *entry;
  gboolean flag;
  int integer;
  gint64 wide;
  double number;
  char *text;
} Value;

struct _WgCliOptions
{
  GHashTable *values; /* by name */
};

static void
value_free (gpointer value)
{
  g_free (((Value *) value)->text);
  g_free (value);
}

static gpointer
get_variable (Value *value)
{
  switch (value->entry->arg)
    {
    case G_OPTION_ARG_NONE:
      return &value->flag;
    case G_OPTION_ARG_INT:
      return &value->integer;
    case G_OPTION_ARG_INT64:
      return &value->wide;
    case G_OPTION_ARG_DOUBLE:
      return &value->number;
    default:
      return &value->text;
    }
}

/* Several lists may each offer some of one option's choices. The result is interned. */
static const char *
gather_choices (const GPtrArray *lists, const GOptionEntry *first)
{
  g_autoptr (GString) choices = g_string_new (first->arg_description);

  if (strchr (choices->str, '|') == NULL)
    return first->arg_description;
  for (guint i = 0; i < lists->len; i++)
    for (const GOptionEntry *entry = lists->pdata[i]; entry != NULL && entry->long_name != NULL;
         entry++)
      if (g_str_equal (entry->long_name, first->long_name) && entry->arg_description != NULL &&
          g_strrstr (choices->str, entry->arg_description) == NULL)
        g_string_append_printf (choices, "|%s", entry->arg_description);
  return g_intern_string (choices->str);
}

WgCliOptions *
wg_cli_options_new (GOptionContext *context, const GPtrArray *lists, gboolean is_trial)
{
  g_return_val_if_fail (context != NULL && lists != NULL, NULL);

  WgCliOptions *options = g_new (WgCliOptions, 1);
  options->values = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, value_free);
  for (guint i = 0; i < lists->len; i++)
    for (const GOptionEntry *entry = lists->pdata[i]; entry != NULL && entry->long_name != NULL;
         entry++)
      if (!g_hash_table_contains (options->values, entry->long_name))
        {
          GOptionEntry added[] = { *entry, { 0 } };
          Value *value = g_memdup2 (&(Value){ entry, FALSE, G_MININT, G_MININT64, G_MINDOUBLE },
                                    sizeof *value);

          added[0].arg_data =
              entry->arg_data != NULL && !is_trial ? entry->arg_data : get_variable (value);
          added[0].arg_description = gather_choices (lists, added);
          g_option_context_add_main_entries (context, added, GETTEXT_PACKAGE);
          g_hash_table_insert (options->values, (gpointer) entry->long_name, value);
        }
  return options;
}

void
wg_cli_options_free (WgCliOptions *options)
{
  g_return_if_fail (options != NULL);

  g_hash_table_unref (options->values);
  g_free (options);
}

static void
collect (gpointer name, gpointer data, gpointer given)
{
  const Value *value = data;

  if (value->flag)
    g_variant_dict_insert (given, name, "b", TRUE);
  else if (value->integer != G_MININT)
    g_variant_dict_insert (given, name, "i", value->integer);
  else if (value->wide != G_MININT64)
    g_variant_dict_insert (given, name, "x", value->wide);
  else if (value->number != G_MINDOUBLE)
    g_variant_dict_insert (given, name, "d", value->number);
  else if (value->text != NULL)
    g_variant_dict_insert (given, name, value->entry->arg == G_OPTION_ARG_FILENAME ? "^ay" : "s",
                           value->text);
}

GVariantDict *
wg_cli_options_collect (const WgCliOptions *options)
{
  g_return_val_if_fail (options != NULL, NULL);

  GVariantDict *given = g_variant_dict_new (NULL);
  g_hash_table_foreach (options->values, collect, given);
  return given;
}
