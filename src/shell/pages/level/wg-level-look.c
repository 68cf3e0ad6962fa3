#include "shell/pages/level/wg-level-look.h"

#include "shell/wg-settings.h"
#include "shell/wg-workspace.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgLevelLook
{
  AdwBin parent_instance;
  GtkMenuButton *button;
  GtkAdjustment *stops; /* the brightness, as a power of two */
  GtkLabel *factor;
  GtkBox *switches;
  GtkWidget *key_box;
  GtkAdjustment *key;
  GtkLabel *key_label;
  GtkWidget *end_comparison;

  GActionMap *actions;
  WgLevel *level; /* weak; the one whose layers have switches */
  double brightness;
  GStrv flipped[2]; /* the layers that are hidden, and those that are shown though they start off */
};

G_DEFINE_FINAL_TYPE (WgLevelLook, wg_level_look, ADW_TYPE_BIN)

static guint changed_signal;

static void
change_state (WgLevelLook *self, const char *name, GVariant *state)
{
  g_action_change_state (g_action_map_lookup_action (self->actions, name), state);
}

static void
on_slid (WgLevelLook *self)
{
  double brightness = exp2 (gtk_adjustment_get_value (self->stops));

  if (fabs (brightness - self->brightness) > 1e-9)
    change_state (self, "level-brightness", g_variant_new_double (brightness));
}

/* The button says so whenever the picture is not as bright as the level's own data make it. */
static void
on_brightness (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgLevelLook *self = data;

  if (!(g_variant_get_double (state) > 0))
    return;
  self->brightness = CLAMP (g_variant_get_double (state), WG_LEAST_BRIGHTNESS, WG_MOST_BRIGHTNESS);
  g_simple_action_set_state (action, g_variant_new_double (self->brightness));
  gtk_adjustment_set_value (self->stops, log2 (self->brightness));

  g_autofree char *factor = g_strdup_printf ("× %.2g", self->brightness),
                  *label = g_strjoin (" ", C_ ("noun", "View"),
                                      self->brightness != 1 ? factor : NULL, NULL);
  gtk_label_set_text (self->factor, factor);
  gtk_menu_button_set_label (self->button, label);
  g_signal_emit (self, changed_signal, 0);
}

static const char *const flip_actions[] = { "level-hidden", "level-shown" };

static gboolean
is_on (WgLevelLook *self, const char *name, gboolean is_off_at_first)
{
  return g_strv_contains ((const char *const *) self->flipped[is_off_at_first], name) ==
         is_off_at_first;
}

static gboolean
starts_off (gpointer check)
{
  return g_object_get_data (check, "starts-off") != NULL;
}

static void
on_flipped (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgLevelLook *self = data;
  GStrv *names = &self->flipped[wg_action_is_named (action, "level-shown")];

  g_strfreev (*names);
  *names = g_strsplit (g_variant_get_string (state, NULL), ",", -1);
  g_simple_action_set_state (action, state);
  for (GtkWidget *check = gtk_widget_get_first_child (GTK_WIDGET (self->switches)); check != NULL;
       check = gtk_widget_get_next_sibling (check))
    gtk_check_button_set_active (GTK_CHECK_BUTTON (check),
                                 is_on (self, gtk_widget_get_name (check), starts_off (check)));
  g_signal_emit (self, changed_signal, 0);
}

static void
on_toggled (WgLevelLook *self, GtkCheckButton *check)
{
  const char *name = gtk_widget_get_name (GTK_WIDGET (check));
  gboolean is_active = gtk_check_button_get_active (check), is_off_at_first = starts_off (check);
  g_autoptr (GString) names = g_string_new (is_active == is_off_at_first ? name : "");

  if (is_active == is_on (self, name, is_off_at_first))
    return;
  for (char **other = self->flipped[is_off_at_first]; *other != NULL; other++)
    if (!g_str_equal (*other, name))
      g_string_append_printf (names, "%s%s", names->len > 0 ? "," : "", *other);
  change_state (self, flip_actions[is_off_at_first], g_variant_new_string (names->str));
}

static void
on_key_slid (WgLevelLook *self)
{
  g_autofree char *text = g_strdup_printf (_ ("Key %.1f"), gtk_adjustment_get_value (self->key));

  gtk_label_set_text (self->key_label, text);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_key (GSimpleAction *action, GVariant *key, gpointer self)
{
  if (isfinite (g_variant_get_double (key)))
    gtk_adjustment_set_value (WG_LEVEL_LOOK (self)->key, g_variant_get_double (key));
}

void
wg_level_look_attach (WgLevelLook *self, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "level-brightness", NULL, "d", "1.0", on_brightness },
    { "level-hidden", NULL, "s", "''", on_flipped },
    { "level-shown", NULL, "s", "''", on_flipped },
    { "level-key", on_key, "d" },
  };

  g_return_if_fail (WG_IS_LEVEL_LOOK (self) && G_IS_ACTION_MAP (actions));

  self->actions = actions;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  wg_settings_remember_actions (actions, "level-brightness", "level-hidden", "level-shown", NULL);
}

void
wg_level_look_offer (WgLevelLook *self, WgLevel *level, const WgLevelLayer *changes)
{
  g_return_if_fail (WG_IS_LEVEL_LOOK (self));

  const WgLevelLayer *layer;

  gtk_widget_set_visible (self->end_comparison, changes != NULL);
  if (!g_set_weak_pointer (&self->level, level) && level != NULL)
    return;

  guint last_key = level != NULL ? wg_level_get_last_key (level) : 0;
  gtk_widget_set_visible (self->key_box, last_key > 0);
  gtk_adjustment_configure (self->key, 0, 0, last_key, 0.1, 1, 0);
  on_key_slid (self);
  for (GtkWidget *check; (check = gtk_widget_get_first_child (GTK_WIDGET (self->switches)));)
    gtk_box_remove (self->switches, check);
  for (guint i = 0; level != NULL && (layer = wg_level_get_layer (level, i)) != NULL; i++)
    {
      GtkWidget *check =
          g_object_new (GTK_TYPE_CHECK_BUTTON, "name", layer->name, "label", layer->title, "active",
                        is_on (self, layer->name, layer->is_off_at_first), NULL);

      g_object_set_data (G_OBJECT (check), "starts-off", GINT_TO_POINTER (layer->is_off_at_first));
      g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
      gtk_box_prepend (self->switches, check);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->switches),
                          gtk_widget_get_first_child (GTK_WIDGET (self->switches)) != NULL);
}

void
wg_level_look_apply (WgLevelLook *self, WgLevelViewSettings *view)
{
  g_return_if_fail (WG_IS_LEVEL_LOOK (self) && view != NULL && view->level != NULL);

  const WgLevelLayer *layer;

  view->brightness = self->brightness;
  view->key = gtk_adjustment_get_value (self->key);
  view->layers = 0;
  for (guint i = 0; (layer = wg_level_get_layer (view->level, i)) != NULL; i++)
    view->layers |= (guint) is_on (self, layer->name, layer->is_off_at_first) << i;
}

static void
wg_level_look_finalize (GObject *object)
{
  g_clear_weak_pointer (&WG_LEVEL_LOOK (object)->level);
  for (int i = 0; i < 2; i++)
    g_strfreev (WG_LEVEL_LOOK (object)->flipped[i]);
  G_OBJECT_CLASS (wg_level_look_parent_class)->finalize (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgLevelLook, name)

static void
wg_level_look_class_init (WgLevelLookClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_level_look_finalize;
  changed_signal = g_signal_new ("changed", WG_TYPE_LEVEL_LOOK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("level-look"));
  BIND (button);
  BIND (stops);
  BIND (factor);
  BIND (switches);
  BIND (key_box);
  BIND (key);
  BIND (key_label);
  BIND (end_comparison);
  gtk_widget_class_bind_template_callback (widget_class, on_slid);
  gtk_widget_class_bind_template_callback (widget_class, on_key_slid);
}

static void
wg_level_look_init (WgLevelLook *self)
{
  self->brightness = 1;
  for (int i = 0; i < 2; i++)
    self->flipped[i] = g_new0 (char *, 1);
  gtk_widget_init_template (GTK_WIDGET (self));
}
