#include "scenes/ui/sharing/wg-share-panel.h"

#include "scenes/ui/sharing/wg-transfer-list.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgSharePanel
{
  GtkBox parent_instance;
  GtkWidget *heading, *choices, *running, *address, *reach;
  WgSharing *sharing;
  GtkSpinButton *port;
  WgTransferList *peers;
};

G_DEFINE_FINAL_TYPE (WgSharePanel, wg_share_panel, GTK_TYPE_BOX)

static char *
describe_peer (const WgPeerStatus *peer)
{
  g_autofree char *size = g_format_size (peer->n_bytes);

  if (!peer->has_asked)
    return g_strdup (_ ("Has not asked yet"));
  if (peer->file != NULL)
    return g_strdup (peer->file);
  return g_strdup_printf (ngettext ("%u file, %s", "%u files, %s", peer->n_files), peer->n_files,
                          size);
}

static void
show_peers (WgSharePanel *self, WgHost *host)
{
  g_autoptr (GArray) peers = wg_host_list_peers (host);

  for (guint i = 0; i < peers->len; i++)
    {
      const WgPeerStatus *peer = &g_array_index (peers, WgPeerStatus, i);
      g_autofree char *detail = describe_peer (peer);
      g_autofree char *title = *peer->nickname != '\0'
                                   ? g_strdup_printf ("%s (%s)", peer->nickname, peer->address)
                                   : g_strdup (peer->address);

      wg_transfer_list_set_row (self->peers, i, title, detail, peer->fraction);
    }
  wg_transfer_list_set_count (self->peers, peers->len, _ ("Nobody has joined yet."));
}

static void
show_running (WgSharePanel *self, const WgSharingState *state)
{
  g_autofree char *heading = g_strdup_printf (_ ("Sharing %s"), state->name);
  g_autofree char *others = g_strjoinv (", ", state->addresses + 1);
  g_autofree char *reach = *others != '\0' ? g_strdup_printf (_ ("Also at %s"), others) : NULL;

  wg_widgets_set_text (self->heading, heading);
  wg_widgets_set_text (self->address, state->addresses[0]);
  wg_widgets_set_text (self->reach, reach ?: _ ("Only this computer can join."));
  gtk_widget_set_visible (self->reach, reach != NULL || !state->is_open_to_network);
  show_peers (self, state->host);
}

static void
update (WgSharePanel *self, WgSharing *sharing)
{
  const WgSharingState *state = wg_sharing_get_state (sharing);

  if (gtk_spin_button_get_value_as_int (self->port) != state->port)
    gtk_spin_button_set_value (self->port, state->port);
  if (state->host != NULL)
    show_running (self, state);
  else
    wg_widgets_set_text (self->heading, _ ("Share This Scene"));

  /* The button that was pressed has gone, and the keyboard would go with it. */
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self));
  if (focus != NULL && !gtk_widget_get_visible (focus))
    gtk_widget_child_focus (state->host != NULL ? self->running : self->choices,
                            GTK_DIR_TAB_FORWARD);
}

static void
on_port (WgSharePanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.share-port", "i",
                              gtk_spin_button_get_value_as_int (self->port));
}

static void
on_start (WgSharePanel *self)
{
  /* A port that was typed counts, though its field still has the focus. */
  gtk_spin_button_update (self->port);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.share", NULL);
}

GtkWidget *
wg_share_panel_new (WgSharing *sharing)
{
  WgSharePanel *self = g_object_new (WG_TYPE_SHARE_PANEL, NULL);

  g_set_weak_pointer (&self->sharing, sharing);
  g_object_notify (G_OBJECT (self), "sharing");
  g_signal_connect_object (sharing, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self, sharing);
  return GTK_WIDGET (self);
}

GtkWidget *
wg_share_panel_new_button (WgSharing *sharing)
{
  GtkWidget *button = g_object_new (
      GTK_TYPE_MENU_BUTTON, "label", _ ("Share"), "tooltip-text", _ ("Let Others Watch This Scene"),
      "popover", g_object_new (GTK_TYPE_POPOVER, "child", wg_share_panel_new (sharing), NULL),
      NULL);

  wg_widgets_set_label (button, _ ("Share"));
  return button;
}

static void
wg_share_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, WG_SHARE_PANEL (object)->sharing);
}

static void
wg_share_panel_finalize (GObject *object)
{
  g_clear_weak_pointer (&WG_SHARE_PANEL (object)->sharing);
  G_OBJECT_CLASS (wg_share_panel_parent_class)->finalize (object);
}

static void
wg_share_panel_class_init (WgSharePanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->get_property = wg_share_panel_get_property;
  G_OBJECT_CLASS (class)->finalize = wg_share_panel_finalize;
  g_object_class_install_property (
      G_OBJECT_CLASS (class), 1,
      g_param_spec_object ("sharing", NULL, NULL, WG_TYPE_SHARING, G_PARAM_READABLE));
  g_type_ensure (WG_TYPE_TRANSFER_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("share-panel"));
  wg_widgets_bind_expressions (widget_class);
  gtk_widget_class_bind_template_child (widget_class, WgSharePanel, heading);
  gtk_widget_class_bind_template_child (widget_class, WgSharePanel, choices);
  gtk_widget_class_bind_template_child (widget_class, WgSharePanel, running);
  gtk_widget_class_bind_template_child (widget_class, WgSharePanel, address);
  gtk_widget_class_bind_template_child (widget_class, WgSharePanel, reach);
  gtk_widget_class_bind_template_child (widget_class, WgSharePanel, port);
  gtk_widget_class_bind_template_child (widget_class, WgSharePanel, peers);
  gtk_widget_class_bind_template_callback (widget_class, on_port);
  gtk_widget_class_bind_template_callback (widget_class, on_start);
}

static void
wg_share_panel_init (WgSharePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
