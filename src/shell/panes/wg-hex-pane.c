#include "shell/panes/wg-hex-pane.h"

#include "base/wg-byte-search.h"
#include "base/wg-job.h"
#include "base/wg-text.h"
#include "shell/panes/wg-hex-values.h"
#include "shell/panes/wg-hex-view.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define MOST_COPIED WG_MIB

struct _WgHexPane
{
  GtkBox parent_instance;
  GtkMenuButton *places;
  GtkLabel *status;
  GtkEditable *go_to, *find;
  GtkAdjustment *adjustment;
  WgHexView *view;
  WgHexValues *values;

  WgWorkspace *workspace;
  WgSelection *selection;
  GCancellable *finding;
};

G_DEFINE_FINAL_TYPE (WgHexPane, wg_hex_pane, GTK_TYPE_BOX)

static void
update (WgHexPane *self)
{
  WgSource *source = wg_hex_view_get_source (self->view);
  WgLocation selected = wg_hex_view_get_selected (self->view);

  wg_workspace_enable_action (self->workspace, "copy-bytes", selected.size > 0);
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;

  g_autofree char *name =
      source == NULL
          ? g_strdup ("")
          : g_strdup_printf (wg_source_get_parent (source) != NULL ? _ ("%s (unpacked)") : "%s",
                             wg_source_get_name (source));
  g_autofree char *status =
      selected.size > 0
          ? g_strdup_printf (ngettext ("%" PRIu64 " byte at 0x%" PRIX64,
                                       "%" PRIu64 " bytes at 0x%" PRIX64, selected.size),
                             selected.size, selected.offset)
          : NULL;
  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (self->places)), name);
  gtk_widget_set_sensitive (GTK_WIDGET (self->places), source != NULL);
  gtk_label_set_text (self->status, status ?: _ ("Underlined: not understood"));
  wg_hex_values_set_node (self->values, wg_selection_get_node (self->selection));
  wg_hex_values_show (self->values, source, wg_hex_view_get_cursor (self->view),
                      wg_workspace_is_on (self->workspace, "big-endian"));
}

static void
fill_places_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GArray) places = wg_selection_list_places (WG_HEX_PANE (data)->selection);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < places->len; i++)
    {
      const WgPlace *place = &g_array_index (places, WgPlace, i);
      g_autofree char *text =
          g_strdup_printf (_ ("%s: 0x%" PRIX64 " in %s"), place->label, place->location.offset,
                           wg_source_get_name (place->location.source));
      g_autofree char *label = wg_widgets_make_menu_label (text),
                      *action = g_strdup_printf ("win.show-place(%u)", i);

      g_menu_append (menu, label, action);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
show_place (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgHexPane *self = data;
  g_autoptr (GArray) places = wg_selection_get_node (self->selection) != NULL
                                  ? wg_selection_list_places (self->selection)
                                  : NULL;
  guint position = g_variant_get_int32 (parameter);

  if (places != NULL && position < places->len)
    wg_selection_select_bytes (self->selection,
                               &g_array_index (places, WgPlace, position).location);
}

static gboolean
go_to_texel (WgHexPane *self, const char *text, GError **error)
{
  const WgPicture *picture = wg_selection_get_picture (self->selection);
  g_auto (GStrv) parts = g_strsplit (text, ",", 2);
  int mip = picture != NULL ? MIN (wg_workspace_get_settings (self->workspace)->mip,
                                   picture->texture->n_mips - 1)
                            : 0;
  gint64 x, y;

  if (picture == NULL ||
      !g_ascii_string_to_signed (g_strstrip (parts[0]), 10, 0, G_MAXINT, &x, NULL) ||
      !g_ascii_string_to_signed (g_strstrip (parts[1]), 10, 0, G_MAXINT, &y, NULL) ||
      !wg_picture_has_texel (picture, mip, x, y))
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("There is no such texel. Write it as x, y, counted from 0."));
  wg_selection_select_texel (self->selection, (WgSpot){ mip, x, y });
  return TRUE;
}

static void
go_to (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgHexPane *self = data;
  const char *text = g_variant_get_string (parameter, NULL);
  WgSource *source = wg_hex_view_get_source (self->view);
  g_autoptr (GError) error = NULL;
  guint64 offset;

  if (strchr (text, ',') != NULL)
    go_to_texel (self, text, &error);
  else if (source != NULL &&
           wg_byte_search_parse_offset (text, wg_hex_view_get_cursor (self->view),
                                        wg_source_get_size (source), &offset, &error))
    wg_selection_select_bytes (self->selection, &(WgLocation){ source, offset, 1 });
  if (error != NULL)
    wg_workspace_say (self->workspace, "%s", error->message);
}

static void
on_go_to (WgHexPane *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.go-to", "s",
                              gtk_editable_get_text (self->go_to));
}

typedef struct
{
  WgSource *source;
  WgByteQuery query;
  gint64 from;
  gboolean hit;
  guint64 found;
} Find;

static void
find_run (gpointer data, WgJob *job)
{
  Find *find = data;

  find->hit = wg_byte_search (find->source, &find->query, find->from, &find->found,
                              job->cancellable, &job->error);
}

static void
find_done (gpointer owner, gpointer data, const GError *error)
{
  WgHexPane *self = owner;
  Find *find = data;

  if (!find->hit)
    wg_workspace_say (self->workspace, "%s",
                      error != NULL             ? error->message
                      : find->query.ignore_case ? _ ("That text is not in this file.")
                                                : _ ("Those bytes are not in this file."));
  else if (find->source == wg_hex_view_get_source (self->view))
    wg_selection_select_bytes (
        self->selection,
        &(WgLocation){ find->source, find->found, g_bytes_get_size (find->query.pattern) });
}

static void
find_clear (gpointer data)
{
  Find *find = data;

  g_bytes_unref (find->query.pattern);
  wg_source_unref (find->source);
}

static void
find_from_cursor (WgHexPane *self, gboolean backwards)
{
  static const WgJobType type = { find_run, find_done, find_clear };
  WgSource *source = wg_hex_view_get_source (self->view);
  const char *text = gtk_editable_get_text (self->find);

  if (source == NULL || *text == '\0')
    return;

  /* What is not pairs of hex digits can only be text. */
  GBytes *hex = wg_workspace_is_on (self->workspace, "find-text") ? NULL : wg_text_parse_hex (text);
  gint64 from = wg_hex_view_get_cursor (self->view) -
                (!backwards && wg_hex_view_get_selected (self->view).size == 0);
  wg_job_start (
      &type, self, &self->finding,
      g_memdup2 (&(Find){ wg_source_ref (source),
                          { hex ?: g_bytes_new (text, strlen (text)), hex == NULL, backwards },
                          from },
                 sizeof (Find)));
}

static void
on_find (WgHexPane *self)
{
  find_from_cursor (self, FALSE);
}

static void
find_again (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  find_from_cursor (self, g_str_has_suffix (g_action_get_name (G_ACTION (action)), "previous"));
}

static void
find_pattern (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_editable_set_text (WG_HEX_PANE (self)->find, g_variant_get_string (parameter, NULL));
  find_from_cursor (self, FALSE);
}

/* The parameter is "hex", "text" or "offset". */
static void
copy_bytes (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgHexPane *self = data;
  const char *form = g_variant_get_string (parameter, NULL);
  WgLocation selected = wg_hex_view_get_selected (self->view);
  gboolean offset_only = g_str_equal (form, "offset");
  g_autoptr (GError) error = NULL;

  if (selected.size > MOST_COPIED && !offset_only)
    {
      wg_workspace_say (self->workspace, "%s",
                        _ ("That is too much to copy. Use Save Bytes instead."));
      return;
    }

  g_autoptr (GBytes) bytes = offset_only ? NULL : wg_location_read (&selected, &error);
  if (error != NULL)
    {
      wg_workspace_say (self->workspace, "%s", error->message);
      return;
    }

  g_autofree char *text = offset_only ? g_strdup_printf ("0x%" PRIX64, selected.offset)
                          : g_str_equal (form, "text")
                              ? wg_text_from_bytes (g_bytes_get_data (bytes, NULL), selected.size)
                              : wg_text_to_hex (g_bytes_get_data (bytes, NULL), selected.size, " ");
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  wg_workspace_say (self->workspace, "%s", _ ("Copied"));
}

void
wg_hex_pane_attach (WgHexPane *self, WgWorkspace *workspace)
{
  g_return_if_fail (WG_IS_HEX_PANE (self));

  static const GActionEntry actions[] = {
    { "go-to", go_to, "s" },           { "show-place", show_place, "i" },
    { "find", find_pattern, "s" },     { "find-next", find_again },
    { "find-previous", find_again },   { "copy-bytes", copy_bytes, "s" },
    { "find-text", .state = "false" }, { "big-endian", .state = "false" },
  };
  GActionMap *map = wg_workspace_get_actions (workspace);

  self->workspace = workspace;
  self->selection = wg_workspace_get_selection (workspace);
  g_action_map_add_action_entries (map, actions, G_N_ELEMENTS (actions), self);
  wg_workspace_enable_action (workspace, "copy-bytes", FALSE);
  wg_hex_view_attach (self->view, self->selection, self->adjustment);
  gtk_menu_button_set_create_popup_func (self->places, fill_places_menu, self, NULL);
  g_signal_connect (self, "notify::visible", G_CALLBACK (update), NULL);
  g_signal_connect_object (g_action_map_lookup_action (map, "big-endian"), "notify::state",
                           G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "node-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "place-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
}

void
wg_hex_pane_focus_go_to (WgHexPane *self)
{
  g_return_if_fail (WG_IS_HEX_PANE (self));

  gtk_widget_grab_focus (GTK_WIDGET (self->go_to));
}

void
wg_hex_pane_focus_find (WgHexPane *self)
{
  g_return_if_fail (WG_IS_HEX_PANE (self));

  gtk_widget_grab_focus (GTK_WIDGET (self->find));
}

static void
wg_hex_pane_dispose (GObject *object)
{
  wg_job_cancel (&WG_HEX_PANE (object)->finding);
  G_OBJECT_CLASS (wg_hex_pane_parent_class)->dispose (object);
}

static void
wg_hex_pane_class_init (WgHexPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_hex_pane_dispose;
  g_type_ensure (WG_TYPE_HEX_VALUES);
  g_type_ensure (WG_TYPE_HEX_VIEW);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "win.copy-bytes",
                                       "s", "hex");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "win.focus-find",
                                       NULL);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("hex-pane"));
  gtk_widget_class_bind_template_child (widget_class, WgHexPane, places);
  gtk_widget_class_bind_template_child (widget_class, WgHexPane, status);
  gtk_widget_class_bind_template_child (widget_class, WgHexPane, go_to);
  gtk_widget_class_bind_template_child (widget_class, WgHexPane, find);
  gtk_widget_class_bind_template_child (widget_class, WgHexPane, adjustment);
  gtk_widget_class_bind_template_child (widget_class, WgHexPane, view);
  gtk_widget_class_bind_template_child (widget_class, WgHexPane, values);
  gtk_widget_class_bind_template_callback (widget_class, on_go_to);
  gtk_widget_class_bind_template_callback (widget_class, on_find);
}

static void
wg_hex_pane_init (WgHexPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
