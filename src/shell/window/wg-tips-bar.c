#include "shell/window/wg-tips-bar.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name;
  const char *label;
  const char *node;       /* what to select, as on the command line */
  const char *actions[6]; /* then these, as in a menu; a switch is given its state */
} Tip;

static const Tip tips[] = {
  { "level", N_ ("Walk a Level"), "Baths.MyLevel", { "page('level')", "play(true)" } },
  { "ripple",
    N_ ("Make a Ripple"),
    "Elements.Water.Pool",
    { "page('simulation')", "play(true)", "ripple((96, 112))", "ripple((98, 112))",
      "ripple((96, 114))", "ripple((98, 114))" } },
  { "explain",
    N_ ("Explain a Pixel"),
    "Elements.Water.Pool",
    { "page('simulation')", "stage('plane-a')", "beside-result(true)", "relief(true)",
      "play(false)", "explain((150, 104))" } },
  { "byte",
    N_ ("Find a Texel’s Byte"),
    "Bathhouse.Wall.GlazedTiles",
    { "page('texture')", "show-hex(true)", "go-to('64, 64')" } },
  { "island",
    N_ ("Map an Island’s Water"),
    "made_up_island.WATER_BODIES",
    { "page('tiles')", "water-colour(3)", "water-3d(true)" } },
  { "scene", N_ ("Edit a Scene"), "showroom.Globe", { "page('scene')" } },
  { "audit", N_ ("Make an HD Pack"), "", { "page('audit')" } },
};

struct _WgTipsBar
{
  GtkBox parent_instance;
  GtkBox *buttons;
  WgWorkspace *workspace;
  const Tip *pending;
};

G_DEFINE_FINAL_TYPE (WgTipsBar, wg_tips_bar, GTK_TYPE_BOX)

static void
run_pending (WgTipsBar *self)
{
  GActionGroup *group = G_ACTION_GROUP (wg_workspace_get_actions (self->workspace));
  const Tip *tip = g_steal_pointer (&self->pending);

  for (gsize i = 0; tip != NULL && i < G_N_ELEMENTS (tip->actions) && tip->actions[i] != NULL; i++)
    {
      g_autofree char *name = NULL;
      g_autoptr (GVariant) value = NULL;

      if (!g_action_parse_detailed_name (tip->actions[i], &name, &value, NULL) ||
          !g_action_group_has_action (group, name))
        continue;
      if (value != NULL && g_action_group_get_action_parameter_type (group, name) == NULL)
        g_action_group_change_action_state (group, name, value);
      else
        g_action_group_activate_action (group, name, value);
    }
}

static void
on_tip (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgTipsBar *self = data;

  for (const Tip *tip = tips; tip < tips + G_N_ELEMENTS (tips); tip++)
    if (g_str_equal (tip->name, g_variant_get_string (parameter, NULL)))
      {
        self->pending = tip;
        gtk_widget_activate_action (data, "win.select", "s", tip->node);
      }
}

static void
on_dismiss (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_set_visible (self, FALSE);
}

void
wg_tips_bar_attach (WgTipsBar *self, WgWorkspace *workspace)
{
  g_return_if_fail (WG_IS_TIPS_BAR (self));

  static const GActionEntry actions[] = { { "tip", on_tip, "s" }, { "dismiss-tips", on_dismiss } };

  self->workspace = workspace;
  wg_workspace_add_document_actions (workspace, actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (wg_workspace_get_selection (workspace), "node-changed",
                           G_CALLBACK (run_pending), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
wg_tips_bar_class_init (WgTipsBarClass *class)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (class), WG_UI ("tips-bar"));
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (class), WgTipsBar, buttons);
}

static void
wg_tips_bar_init (WgTipsBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const Tip *tip = tips; tip < tips + G_N_ELEMENTS (tips); tip++)
    gtk_box_append (self->buttons, g_object_new (GTK_TYPE_BUTTON, "label", _ (tip->label),
                                                 "action-target", g_variant_new_string (tip->name),
                                                 "action-name", "win.tip", NULL));
}
