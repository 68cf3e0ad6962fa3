#include "shell/window/wg-node-actions.h"

#include "shell/wg-opening.h"
#include "shell/wg-workspace.h"

static GPtrArray *
list_nodes (GtkWidget *window)
{
  WgSelection *selection = wg_workspace_get_selection (wg_workspace_find (window));

  if (wg_selection_get_marked (selection) != NULL)
    return g_ptr_array_ref (wg_selection_get_marked (selection));

  GPtrArray *nodes = g_ptr_array_new ();
  g_ptr_array_add (nodes, wg_selection_get_node (selection));
  return nodes;
}

/* Each file is named once, in the order of the nodes. */
static GStrv
list_paths (const GPtrArray *nodes)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < nodes->len; i++)
    if (g_hash_table_add (seen, (gpointer) wg_node_get_info (nodes->pdata[i])->file))
      g_strv_builder_add (paths, wg_node_get_info (nodes->pdata[i])->file);
  return g_strv_builder_end (paths);
}

static void
copy_lines (GtkWidget *window, GStrv lines)
{
  g_autofree char *joined = g_strjoinv ("\n", lines), *text = g_utf8_make_valid (joined, -1);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (window), text);
}

static void
on_copy_name (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GPtrArray) nodes = list_nodes (window);
  g_auto (GStrv) names = g_new0 (char *, nodes->len + 1);

  for (guint i = 0; i < nodes->len; i++)
    names[i] =
        wg_node_dup_label (nodes->pdata[i]) ?: g_strdup (wg_node_get_info (nodes->pdata[i])->name);
  copy_lines (window, names);
}

static void
on_copy_path (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GPtrArray) nodes = list_nodes (window);
  g_auto (GStrv) paths = list_paths (nodes);

  copy_lines (window, paths);
}

static void
on_open_in_new_window (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GPtrArray) nodes = list_nodes (window);
  g_auto (GStrv) paths = list_paths (nodes);
  GtkWindow *other = g_object_new (G_OBJECT_TYPE (window), "application",
                                   gtk_window_get_application (window), NULL);

  wg_open_paths (wg_workspace_find (other), (const char *const *) paths, NULL,
                 wg_node_get_info (nodes->pdata[0])->key);
  gtk_window_present (other);
}

void
wg_node_actions_add (GtkWidget *window)
{
  static const GActionEntry actions[] = { { "copy-name", on_copy_name },
                                          { "copy-path", on_copy_path },
                                          { "open-in-new-window", on_open_in_new_window } };

  g_return_if_fail (GTK_IS_APPLICATION_WINDOW (window));

  wg_workspace_add_document_actions (wg_workspace_find (window), actions, G_N_ELEMENTS (actions),
                                     window);
}
