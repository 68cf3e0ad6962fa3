/* `list`: what a file's node reports of itself, or the entries of an archive. */
#include "base/wg-text.h"
#include "commands/wg-cli.h"
#include "files/wg-file.h"

#define FLUSH_BYTES 32768
#define SIZE_DIGITS 10

static void
append_number (GString *text, guint64 number, int width)
{
  char digits[20];
  int count = 0;

  do
    digits[sizeof digits - ++count] = '0' + number % 10;
  while ((number /= 10) > 0);
  for (; width > count; width--)
    g_string_append_c (text, ' ');
  g_string_append_len (text, digits + sizeof digits - count, count);
}

static gboolean
is_plain (const char *name)
{
  while (g_ascii_isprint (*name))
    name++;
  return *name == '\0';
}

static void
append_entry (GString *text, const WgArchiveEntry *entry, gboolean as_json, gboolean is_first)
{
  g_autofree char *decoded =
      is_plain (entry->name)
          ? NULL
          : wg_text_from_bytes ((const guint8 *) entry->name, strlen (entry->name));

  if (as_json)
    {
      g_string_append (text, is_first ? "\n    { \"name\" : " : ",\n    { \"name\" : ");
      wg_json_append_string (text, decoded ?: entry->name);
      append_number (g_string_append (text, ", \"size\" : "), entry->size, 0);
      g_string_append (text, " }");
      return;
    }

  g_autofree char *visible = decoded != NULL ? wg_text_make_visible (decoded) : NULL;
  append_number (text, entry->size, SIZE_DIGITS);
  g_string_append (g_string_append (text, "  "), visible ?: entry->name);
  g_string_append_c (text, '\n');
}

/* An archive may have millions of entries, so they are printed as they come, and not from a report.
 * `chosen` has the numbers of those to print, or is NULL for all. */
static void
print_entries (WgArchive *archive, const GArray *chosen, gboolean as_json)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (as_json)
    g_string_printf (text,
                     "{\n  \"format\" : \"archive\",\n  \"kind\" : \"%s\",\n  \"entries\" : [",
                     archive->format->id);
  else
    g_string_printf (text, "format: archive\nkind: %s\n\n%*s  name\n", archive->format->id,
                     SIZE_DIGITS, "size");
  for (guint i = 0; i < (chosen ?: archive->entries)->len; i++)
    {
      guint entry = chosen != NULL ? g_array_index (chosen, guint, i) : i;

      append_entry (text, wg_archive_get_entry (archive, entry), as_json, i == 0);
      if (text->len < FLUSH_BYTES)
        continue;
      g_print ("%s", text->str);
      g_string_truncate (text, 0);
    }
  g_print ("%s%s", text->str, as_json ? "\n  ]\n}\n" : "");
}

static WgExit
list_archive (WgCli *cli, WgNode *node)
{
  const char *path = wg_node_get_info (node)->file;
  gboolean is_whole = wg_node_has_flag (node, WG_NODE_ARCHIVE);
  g_autoptr (GError) error = NULL;
  WgArchiveItem folder;
  g_autoptr (WgArchive) archive =
      is_whole ? wg_file_open_archive (path, &error) : wg_file_find_archive (path, &folder);

  if (archive == NULL && error == NULL)
    return wg_cli_fail (_ ("The file has changed since it was opened. Reload it."));
  if (archive == NULL || (archive->error != NULL && archive->entries->len == 0))
    return wg_cli_fail_with (node, error ?: archive->error);

  g_autoptr (GArray) chosen =
      is_whole ? NULL : wg_archive_index_list_entries (wg_archive_get_index (archive), &folder);
  print_entries (archive, chosen, cli->json);
  /* The report stays empty, and must not be printed as a second object. */
  cli->json = FALSE;
  wg_problems_add_all (cli->problems, archive->warnings);
  if (archive->error == NULL)
    return WG_EXIT_DONE;
  wg_problems_add_error (cli->problems, wg_source_get_path (archive->source), NULL, archive->error);
  return WG_EXIT_FOUND;
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], NULL);
  g_autoptr (GError) error = NULL;

  if (node == NULL)
    return WG_EXIT_FAILED;
  if (wg_node_has_flag (node, WG_NODE_FOLDER) &&
      wg_node_has_flag (node, WG_NODE_ARCHIVE | WG_NODE_IN_ARCHIVE))
    return list_archive (cli, node);
  return wg_node_list (node, cli->report, cli->problems, &error) ? WG_EXIT_DONE
                                                                 : wg_cli_fail_with (node, error);
}

const WgCommand wg_list_command = { "list", "FILE", N_ ("List what is inside a file"), 1, 1,
                                    NULL,   run };
