#include "shell/widgets/wg-options-button.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgOptionsButton
{
  AdwBin parent_instance;
  GMenuModel *own;
  char *switches;
};

G_DEFINE_FINAL_TYPE (WgOptionsButton, wg_options_button, ADW_TYPE_BIN)

enum
{
  PROP_MENU_MODEL = 1,
  PROP_SWITCHES
};

static const struct
{
  const char *name, *label, *key;
} switches[] = {
  { "tile", N_ ("_Tile 3 × 3"), "t" },
  { "grid", N_ ("Texel _Grid When Close"), "g" },
  { "checker", N_ ("C_heckerboard") },
  { "smooth", N_ ("S_mooth") },
  { "export-bleed", N_ ("_Bleed Colour Under Masks When Exporting") },
};

static void
fill_menu (GtkMenuButton *button, gpointer data)
{
  WgOptionsButton *self = data;
  g_autoptr (GMenu) menu = g_menu_new (), view = g_menu_new (), picture = g_menu_new ();

  if (gtk_menu_button_get_menu_model (button) != NULL)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (switches); i++)
    {
      g_autofree char *action = g_strconcat ("win.", switches[i].name, NULL);
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (switches[i].label), action);

      if (switches[i].key != NULL)
        g_menu_item_set_attribute (item, "accel", "s", switches[i].key);
      if (strstr (self->switches ?: "", switches[i].name) != NULL)
        g_menu_append_item (view, item);
    }
  g_menu_append (picture, _ ("Copy _Picture"), "win.copy-picture");
  g_menu_append (picture, _ ("_Export Picture…"), "win.export-picture");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (view));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (picture));
  if (self->own != NULL)
    g_menu_append_section (menu, NULL, self->own);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
wg_options_button_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  WgOptionsButton *self = WG_OPTIONS_BUTTON (object);

  if (id == PROP_MENU_MODEL)
    g_set_object (&self->own, g_value_get_object (value));
  else
    {
      g_free (self->switches);
      self->switches = g_value_dup_string (value);
    }
}

static void
wg_options_button_finalize (GObject *object)
{
  g_clear_object (&WG_OPTIONS_BUTTON (object)->own);
  g_free (WG_OPTIONS_BUTTON (object)->switches);
  G_OBJECT_CLASS (wg_options_button_parent_class)->finalize (object);
}

static void
wg_options_button_class_init (WgOptionsButtonClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->set_property = wg_options_button_set_property;
  object_class->finalize = wg_options_button_finalize;
  g_object_class_install_property (
      object_class, PROP_MENU_MODEL,
      g_param_spec_object ("menu-model", NULL, NULL, G_TYPE_MENU_MODEL, G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_SWITCHES,
      g_param_spec_string ("switches", NULL, NULL, NULL, G_PARAM_WRITABLE));
}

static void
wg_options_button_init (WgOptionsButton *self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic",
                                    "tooltip-text", _ ("More Options"), NULL);

  wg_widgets_set_label (button, _ ("More Options"));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), fill_menu, self, NULL);
  adw_bin_set_child (ADW_BIN (self), button);
}
