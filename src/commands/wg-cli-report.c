/* A command builds one JSON report. Without --json, this prints the same report for people. */
#include "base/wg-text.h"
#include "commands/wg-cli.h"

static gboolean
is_number (const char *cell)
{
  return strspn (cell, "-+.0123456789") == strlen (cell);
}

void
wg_cli_print_table (GPtrArray *rows)
{
  g_return_if_fail (rows != NULL);

  guint n_columns = g_strv_length (rows->pdata[0]);
  g_autofree glong *widths = g_new0 (glong, n_columns);
  g_autofree gboolean *has_text = g_new0 (gboolean, n_columns);

  for (guint row = 0; row < rows->len; row++)
    for (guint column = 0; column < n_columns; column++)
      {
        const char *cell = ((char **) rows->pdata[row])[column];

        widths[column] = MAX (widths[column], MIN (g_utf8_strlen (cell, -1), 60));
        has_text[column] |= row > 0 && !is_number (cell);
      }

  for (guint row = 0; row < rows->len; row++)
    {
      g_autoptr (GString) line = g_string_new (NULL);

      for (guint column = 0; column < n_columns; column++)
        {
          const char *cell = ((char **) rows->pdata[row])[column];
          int padding = MAX (0, widths[column] - g_utf8_strlen (cell, -1));

          g_string_append_printf (line, "%*s%s%*s  ", has_text[column] ? 0 : padding, "", cell,
                                  has_text[column] ? padding : 0, "");
        }
      g_print ("%s\n", g_strchomp (line->str));
    }
}

static void
append_value (GString *text, JsonNode *node)
{
  if (node == NULL || JSON_NODE_HOLDS_NULL (node))
    g_string_append (text, "-");
  else if (JSON_NODE_HOLDS_ARRAY (node))
    for (guint i = 0; i < json_array_get_length (json_node_get_array (node)); i++)
      append_value (g_string_append (text, i > 0 ? ", " : ""),
                    json_array_get_element (json_node_get_array (node), i));
  else if (JSON_NODE_HOLDS_OBJECT (node))
    {
      g_autoptr (GList) names = json_object_get_members (json_node_get_object (node));

      for (GList *name = names; name != NULL; name = name->next)
        {
          g_string_append_printf (text, "%s%s ", name != names ? ", " : "",
                                  (const char *) name->data);
          append_value (text, json_object_get_member (json_node_get_object (node), name->data));
        }
    }
  else if (json_node_get_value_type (node) == G_TYPE_STRING)
    g_string_append (text, json_node_get_string (node));
  else
    {
      g_autofree char *number = json_node_get_value_type (node) == G_TYPE_DOUBLE
                                    ? wg_text_from_float (json_node_get_double (node))
                                    : json_to_string (node, FALSE);
      g_string_append (text, number);
    }
}

static char *
format_value (JsonNode *node)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_value (text, node);
  return wg_text_make_visible (text->len > 0 ? text->str : "-");
}

static char *
format_heading (const char *key)
{
  return g_strdelimit (g_strdup (key), "_", ' ');
}

static void
print_objects (JsonArray *array)
{
  g_autoptr (GList) keys = json_object_get_members (json_array_get_object_element (array, 0));
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (guint row = 0; row <= json_array_get_length (array); row++)
    {
      char **cells = g_new0 (char *, g_list_length (keys) + 1), **cell = cells;

      for (GList *key = keys; key != NULL; key = key->next)
        *cell++ = row == 0 ? format_heading (key->data)
                           : format_value (json_object_get_member (
                                 json_array_get_object_element (array, row - 1), key->data));
      g_ptr_array_add (rows, cells);
    }
  g_print ("\n");
  wg_cli_print_table (rows);
}

void
wg_cli_print_report (JsonObject *report)
{
  g_autoptr (GList) keys = json_object_get_members (report);

  for (GList *key = keys; key != NULL; key = key->next)
    {
      JsonNode *node = json_object_get_member (report, key->data);
      JsonArray *array = JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;

      if (array != NULL && json_array_get_length (array) > 0 &&
          JSON_NODE_HOLDS_OBJECT (json_array_get_element (array, 0)))
        print_objects (array);
      else
        {
          g_autofree char *heading = format_heading (key->data), *value = format_value (node);
          g_print ("%s: %s\n", heading, value);
        }
    }
}

void
wg_cli_print_problems (WgProblems *problems, void (*print) (const char *format, ...))
{
  g_autoptr (GPtrArray) list = wg_problems_list (problems);

  for (guint i = 0; i < list->len; i++)
    {
      const WgProblem *problem = list->pdata[i];
      g_autofree char *line = wg_problem_format (problem);

      print ("%s: %s\n", problem->severity == WG_SEVERITY_PROBLEM ? _ ("problem") : _ ("warning"),
             line);
    }
}
