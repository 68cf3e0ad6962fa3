#include "scenes/ui/wg-inspector.h"

#include "base/wg-text.h"
#include "scenes/nova/wg-nova-colour.h"
#include "scenes/ui/wg-scene-actions.h"
#include "scenes/ui/wg-shape-notes.h"
#include "scenes/wg-scene-folders.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-texture-chooser.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEGREES (180 / G_PI)
#define FARTHEST 1e6

/* A spin button's name is the key that it edits, with any axis after a dot. */
static const struct
{
  const char *name;
  double least, most, step;
} numbers[] = {
  { "TextureScale", 0.1, 10, 0.1 },
  { "Position.X", -FARTHEST, FARTHEST, 0.1 },
  { "Position.Y", -FARTHEST, FARTHEST, 0.1 },
  { "Position.Z", -FARTHEST, FARTHEST, 0.1 },
  { "Rotation.X", -360, 360, 5 },
  { "Rotation.Y", -360, 360, 5 },
  { "Rotation.Z", -360, 360, 5 },
  { "ColorFade", 0, 1, 0.05 },
  { "Power", 0, FARTHEST, 50 },
  { "Scale", 0.01, FARTHEST, 0.1 },
};

struct _WgInspector
{
  GtkBox parent_instance;
  GtkEditable *name, *colour;
  GtkWidget *editing, *texture_rows, *rotation_row, *scale_row, *colour_row, *fade_row, *power_row,
      *colour_button;
  GtkBox *colour_box;
  GtkMenuButton *texture;
  GtkLabel *texture_label, *scale_label, *note;
  WgTextureChooser *textures;
  GtkDropDown *face, *filter;
  GtkCheckButton *shown;
  GtkSpinButton *spins[G_N_ELEMENTS (numbers)];

  WgSceneManager *manager;
  gboolean is_updating;
  int listed_faces; /* in the drop-down, after "all" */
  int odd_face;     /* one that the shape does not have, listed last; or 0 */
};

G_DEFINE_FINAL_TYPE (WgInspector, wg_inspector, GTK_TYPE_BOX)

/* NULL while the controls are being set from the object, and not by the user. */
static const WgNovaObject *
get_edited (WgInspector *self)
{
  return self->is_updating || self->manager == NULL || !wg_scene_manager_is_in_scene (self->manager)
             ? NULL
             : wg_scene_manager_get_object (self->manager);
}

static char *
dup_key (const WgNovaObject *object, const char *name)
{
  if (g_str_equal (name, "Scale") && object->type == WG_NOVA_SPHERE)
    return g_strdup ("Radius");
  if (g_str_equal (name, "Scale") && object->type == WG_NOVA_PLATFORM)
    return g_strdup ("Size");
  return g_strndup (name, strcspn (name, "."));
}

static double
get_number (const WgNovaObject *object, const char *name)
{
  g_autofree char *key = dup_key (object, name);
  const char *axis = strchr (name, '.');

  if (axis != NULL)
    return wg_json_get_number (wg_json_get (object->json, key), axis + 1) *
           (g_str_equal (key, "Rotation") ? DEGREES : 1);
  return g_str_equal (key, "TextureScale") ? object->texture_scale
                                           : wg_json_get_number (object->json, key);
}

static void
on_number (WgInspector *self, GtkSpinButton *spin)
{
  const WgNovaObject *object = get_edited (self);
  const char *name = gtk_widget_get_name (GTK_WIDGET (spin)), *axis = strchr (name, '.');
  double value = gtk_spin_button_get_value (spin),
         unit = pow (10, gtk_spin_button_get_digits (spin));

  /* A field that the focus only passes through rounds its value, and that is no edit. */
  if (object == NULL || fabs (value - get_number (object, name)) * unit <= 0.5001)
    return;

  g_autofree char *key = dup_key (object, name);
  const WgJsonValue *vector = wg_json_get (object->json, key);
  WgJsonValue *number = wg_json_new_real (round (value * unit) / unit /
                                          (g_str_equal (key, "Rotation") ? DEGREES : 1));
  wg_scene_manager_set (
      self->manager, key,
      axis != NULL && vector != NULL ? wg_json_with (vector, axis + 1, number) : number, NULL);
}

/* With either decimal mark. GTK would take what it cannot read for 0; here the value stays. */
static int
read_number (GtkSpinButton *spin, double *value)
{
  g_autofree char *text =
      g_strdelimit (g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (spin)))), ",", '.');
  char *end;

  *value = g_ascii_strtod (text, &end);
  if (end == text || *end != '\0' || !isfinite (*value))
    *value = gtk_spin_button_get_value (spin);
  return TRUE;
}

/* Without the zeros at its end, for which three fields in a row have no room. */
static gboolean
show_number (GtkSpinButton *spin)
{
  g_autofree char *text =
      g_strdup_printf ("%.*f", gtk_spin_button_get_digits (spin), gtk_spin_button_get_value (spin));
  char *end = text + strlen (text);

  while (end[-1] == '0')
    end--;
  while (!g_ascii_isdigit (end[-1]))
    end--;
  *end = '\0';

  const char *shown = g_str_equal (text, "-0") ? "0" : text;
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (spin)), shown))
    gtk_editable_set_text (GTK_EDITABLE (spin), shown);
  return TRUE;
}

static void
on_name (WgInspector *self)
{
  const WgNovaObject *object = get_edited (self);
  const char *name = gtk_editable_get_text (self->name);

  if (object != NULL && !g_str_equal (name, wg_json_get_text (object->json, "Name")))
    wg_scene_manager_set (self->manager, "Name", wg_json_new (WG_JSON_STRING, name), NULL);
}

static void
set_colour (WgInspector *self, WgColour colour)
{
  g_autofree char *text = wg_nova_colour_format (colour);

  if (get_edited (self) != NULL && get_edited (self)->colour != colour)
    wg_scene_manager_set (self->manager, "Color", wg_json_new (WG_JSON_STRING, text), NULL);
}

static void
on_colour_typed (WgInspector *self)
{
  WgColour colour;

  if (get_edited (self) == NULL)
    return;
  if (wg_nova_colour_parse (gtk_editable_get_text (self->colour), &colour))
    set_colour (self, colour);
  else
    wg_workspace_say (wg_scene_manager_get_workspace (self->manager), "%s",
                      _ ("Write a colour as #RRGGBB, or as #RRGGBBAA to see through it."));
}

static void
on_colour_chosen (WgInspector *self)
{
  g_autoptr (GdkRGBA) rgba = NULL;

  g_object_get (self->colour_button, "rgba", &rgba, NULL);
  set_colour (self, WG_RGBA (lrintf (rgba->red * 255), lrintf (rgba->green * 255),
                             lrintf (rgba->blue * 255), lrintf (rgba->alpha * 255)));
}

static void
on_face (WgInspector *self)
{
  int face = (int) gtk_drop_down_get_selected (self->face) - 1;

  if (get_edited (self) != NULL)
    wg_scene_manager_set (self->manager, "TextureFace",
                          wg_json_new_int (face < self->listed_faces ? face : self->odd_face),
                          NULL);
}

static void
on_filter (WgInspector *self)
{
  if (get_edited (self) != NULL)
    wg_scene_manager_set (self->manager, "TextureFilter",
                          wg_json_new_int (gtk_drop_down_get_selected (self->filter)), NULL);
}

static void
on_shown (WgInspector *self)
{
  if (get_edited (self) != NULL)
    wg_scene_manager_set (self->manager, "Enabled",
                          wg_json_new_bool (gtk_check_button_get_active (self->shown)), NULL);
}

static GPtrArray *
list_texture_files (gpointer scene)
{
  return wg_scene_folders_list_assets (((WgScene *) scene)->path, WG_ASSET_TEXTURE);
}

static void
offer_textures (GtkMenuButton *button, gpointer data)
{
  static const WgTextureScope scope = { list_texture_files, NULL, (GBoxedCopyFunc) wg_scene_ref,
                                        (GDestroyNotify) wg_scene_unref };
  WgInspector *self = data;
  WgSceneEditor *editor = wg_scene_manager_get_editor (self->manager);

  wg_texture_chooser_set_scope (self->textures, &scope,
                                editor != NULL ? wg_scene_editor_get_scene (editor) : NULL);
}

static void
on_texture (WgInspector *self, WgNode *node)
{
  if (get_edited (self) != NULL)
    wg_scene_actions_apply_texture (self->manager, node);
}

static void
show_faces (WgInspector *self, const WgNovaObject *object)
{
  static const char *const sides[] = { "0 (+X)", "1 (−X)", "2 (+Y)", "3 (−Y)", "4 (+Z)", "5 (−Z)" };
  int count = object->type == WG_NOVA_CUBE ? G_N_ELEMENTS (sides) : 1,
      odd = object->texture_face >= count ? object->texture_face : 0;

  if (count != self->listed_faces || odd != self->odd_face)
    {
      g_autoptr (GtkStringList) list = gtk_string_list_new ((const char *[]){ _ ("All"), NULL });

      for (int i = 0; i < count; i++)
        gtk_string_list_append (list, count > 1 ? sides[i] : _ ("0 (the whole shape)"));
      if (odd != 0)
        gtk_string_list_take (list, g_strdup_printf (_ ("%d (no such face)"), odd));
      gtk_drop_down_set_model (self->face, G_LIST_MODEL (list));
      self->listed_faces = count;
      self->odd_face = odd;
    }
  gtk_drop_down_set_selected (self->face, CLAMP (object->texture_face, -1, count) + 1);
}

/* What is being typed is left alone. */
static void
show_text (WgInspector *self, GtkEditable *entry, const char *text)
{
  const char *last = g_object_get_data (G_OBJECT (entry), "shown");

  if (g_strcmp0 (last, text) == 0 && gtk_widget_get_focus_child (GTK_WIDGET (entry)) != NULL)
    return;
  g_object_set_data_full (G_OBJECT (entry), "shown", g_strdup (text), g_free);
  if (!g_str_equal (gtk_editable_get_text (entry), text))
    gtk_editable_set_text (entry, text);
}

static void
show_values (WgInspector *self, const WgNovaObject *object)
{
  g_autofree char *colour = wg_nova_colour_format (object->colour),
                  *texture = wg_text_make_visible (object->texture);

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      double value = get_number (object, numbers[i].name);

      /* A file may go beyond what the editor offers. */
      if (value != gtk_spin_button_get_value (self->spins[i]))
        gtk_adjustment_configure (gtk_spin_button_get_adjustment (self->spins[i]), value,
                                  fmin (numbers[i].least, value), fmax (numbers[i].most, value),
                                  numbers[i].step, 10 * numbers[i].step, 0);
    }
  show_text (self, self->name, wg_json_get_text (object->json, "Name"));
  show_text (self, self->colour, colour);
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->name), object->label);
  g_object_set (self->colour_button, "rgba",
                &(GdkRGBA){ WG_RED (object->colour) / 255.0F, WG_GREEN (object->colour) / 255.0F,
                            WG_BLUE (object->colour) / 255.0F, WG_ALPHA (object->colour) / 255.0F },
                NULL);
  wg_widgets_set_text (self->texture_label, *texture != '\0' ? texture : _ ("None"));
  show_faces (self, object);
  gtk_drop_down_set_selected (self->filter, object->filter);
  gtk_check_button_set_active (self->shown, !object->is_hidden);
}

void
wg_inspector_update (WgInspector *self)
{
  g_return_if_fail (WG_IS_INSPECTOR (self));

  const WgNovaObject *object = wg_scene_manager_get_object (self->manager);

  if (object == NULL)
    return;

  gboolean is_platform = object->type == WG_NOVA_PLATFORM,
           can_edit = !wg_scene_editor_is_following (wg_scene_manager_get_editor (self->manager));
  const char *scale = object->type == WG_NOVA_SPHERE ? _ ("Radius")
                      : is_platform                  ? _ ("Size")
                                                     : _ ("Scale");
  self->is_updating = TRUE;
  show_values (self, object);
  self->is_updating = FALSE;
  wg_widgets_set_text (self->scale_label, scale);
  wg_widgets_set_label (self->spins[G_N_ELEMENTS (numbers) - 1], scale);
  gtk_widget_set_sensitive (self->editing, can_edit);
  gtk_editable_set_editable (self->name, can_edit);
  gtk_widget_set_visible (self->texture_rows, object->type <= WG_NOVA_MESH);
  gtk_widget_set_visible (self->rotation_row, !is_platform);
  gtk_widget_set_visible (self->scale_row, object->type <= WG_NOVA_MESH ||
                                               (is_platform && object->size[0] == object->size[2]));
  gtk_widget_set_visible (self->fade_row, object->type <= WG_NOVA_MESH);
  gtk_widget_set_visible (self->power_row, object->type == WG_NOVA_LIGHT);
  wg_shape_notes_show (
      self->note, wg_scene_editor_get_scene (wg_scene_manager_get_editor (self->manager)), object);
  gtk_widget_set_visible (self->colour_row, object->type != WG_NOVA_CAMERA);
  gtk_widget_set_visible (GTK_WIDGET (self->shown), is_platform);
}

void
wg_inspector_attach (WgInspector *self, WgSceneManager *manager)
{
  g_return_if_fail (WG_IS_INSPECTOR (self));

  self->manager = manager;
}

static void
wg_inspector_dispose (GObject *object)
{
  WG_INSPECTOR (object)->manager = NULL;
  G_OBJECT_CLASS (wg_inspector_parent_class)->dispose (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgInspector, name)

static void
wg_inspector_class_init (WgInspectorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_inspector_dispose;
  g_type_ensure (WG_TYPE_TEXTURE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("inspector"));
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    gtk_widget_class_bind_template_child_full (widget_class, numbers[i].name, FALSE,
                                               G_STRUCT_OFFSET (WgInspector, spins) +
                                                   i * sizeof (gpointer));
  BIND (name);
  BIND (colour);
  BIND (editing);
  BIND (texture_rows);
  BIND (rotation_row);
  BIND (scale_row);
  BIND (colour_row);
  BIND (fade_row);
  BIND (power_row);
  BIND (note);
  BIND (colour_box);
  BIND (texture);
  BIND (texture_label);
  BIND (scale_label);
  BIND (textures);
  BIND (face);
  BIND (filter);
  BIND (shown);
  gtk_widget_class_bind_template_callback (widget_class, on_name);
  gtk_widget_class_bind_template_callback (widget_class, on_colour_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_face);
  gtk_widget_class_bind_template_callback (widget_class, on_texture);
  gtk_widget_class_bind_template_callback (widget_class, on_filter);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
}

static void
wg_inspector_init (WgInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      GtkWidget *spin = GTK_WIDGET (self->spins[i]);

      gtk_widget_set_name (spin, numbers[i].name);
      gtk_spin_button_set_adjustment (
          self->spins[i], gtk_adjustment_new (0, numbers[i].least, numbers[i].most, numbers[i].step,
                                              10 * numbers[i].step, 0));
      g_signal_connect (spin, "input", G_CALLBACK (read_number), NULL);
      g_signal_connect (spin, "output", G_CALLBACK (show_number), NULL);
      g_signal_connect_swapped (spin, "value-changed", G_CALLBACK (on_number), self);
      show_number (self->spins[i]);
      for (GtkWidget *part = gtk_widget_get_first_child (spin); part != NULL;
           part = gtk_widget_get_next_sibling (part))
        gtk_widget_set_visible (part,
                                !GTK_IS_BUTTON (part) || strchr (numbers[i].name, '.') == NULL);
    }
  self->colour_button = wg_compat_new_colour_button (_ ("The Object’s Colour"));
  wg_widgets_set_label (self->colour_button, _ ("The Object’s Colour"));
  gtk_box_append (self->colour_box, self->colour_button);
  g_signal_connect_swapped (self->colour_button, "notify::rgba", G_CALLBACK (on_colour_chosen),
                            self);
  /* A menu button would centre its child, at the least width. */
  gtk_widget_set_halign (gtk_widget_get_parent (GTK_WIDGET (self->texture_label)), GTK_ALIGN_FILL);
  gtk_menu_button_set_create_popup_func (self->texture, offer_textures, self, NULL);
}
