#include "unreal/levels/ui/wg-what-if-panel.h"

#include "base/wg-job.h"
#include "base/wg-text.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define N_FLAGS 9 /* the first of wg_flag_infos, which are those that show face-on */

struct _WgWhatIfPanel
{
  GtkBox parent_instance;
  GtkSpinButton *pans[2], *scales[3];
  GtkDropDown *choosers[2];
  GtkGrid *flag_grid;
  GtkCheckButton *flags[N_FLAGS];

  WgSurfaceViewSettings *view;
  double stored_pan[2];
  gboolean filling;
  WgGame *game;
  WgUePackage *package;
  GArray *textures; /* WgExport, from the choosers' second row on */
  GCancellable *listing;
};

G_DEFINE_FINAL_TYPE (WgWhatIfPanel, wg_what_if_panel, GTK_TYPE_BOX)

typedef struct
{
  WgGame *game;
  WgUePackage *package;
  GArray *textures;
  GtkStringList *names;
} Listing;

static guint changed_signal;

static guint32
get_stored_flags (const WgSurfaceViewSettings *view)
{
  return view->flags | (view->own != NULL ? view->own->flags : 0);
}

static void
fill (WgWhatIfPanel *self)
{
  WgUnrealMaterial copies[3];
  WgResolvedMaterial resolved = wg_surface_view_resolve (self->view, copies);
  const WgUnrealMaterial *layers[] = { resolved.base, resolved.macro, resolved.detail };

  self->filling = TRUE;
  for (int i = 0; i < 2; i++)
    gtk_spin_button_set_value (self->pans[i], self->view->pan[i]);
  for (int i = 0; i < 3; i++)
    gtk_spin_button_set_value (self->scales[i], layers[i] != NULL ? layers[i]->draw_scale : 1);
  for (int i = 0; i < N_FLAGS; i++)
    gtk_check_button_set_active (
        self->flags[i],
        ((get_stored_flags (self->view) ^ self->view->flipped_flags) & wg_flag_infos[i].bit) != 0);
  self->filling = FALSE;
}

static void
on_changed (WgWhatIfPanel *self, gpointer control)
{
  WgSurfaceViewSettings *view = self->view;

  if (self->filling || view == NULL)
    return;
  for (int i = 0; i < 2; i++)
    if (control == self->pans[i])
      view->pan[i] = gtk_spin_button_get_value (control);
  for (int i = 0; i < 3; i++)
    if (control == self->scales[i])
      view->draw_scales[i] = gtk_spin_button_get_value (control);
  for (int i = 0; i < N_FLAGS; i++)
    if (control == self->flags[i])
      view->flipped_flags ^= wg_flag_infos[i].bit;
  g_signal_emit (self, changed_signal, 0);
}

static void
on_chosen (WgWhatIfPanel *self)
{
  on_changed (self, NULL);
}

static void
reset (WgWhatIfPanel *self)
{
  if (self->view == NULL)
    return;
  self->filling = TRUE;
  for (int i = 0; i < 2; i++)
    gtk_drop_down_set_selected (self->choosers[i], 0);
  memcpy (self->view->pan, self->stored_pan, sizeof self->stored_pan);
  memset (self->view->draw_scales, 0, sizeof self->view->draw_scales);
  self->view->flipped_flags = 0;
  fill (self);
  on_changed (self, NULL);
}

void
wg_what_if_panel_show (WgWhatIfPanel *self, WgSurfaceViewSettings *view, gboolean is_new)
{
  g_return_if_fail (WG_IS_WHAT_IF_PANEL (self));

  self->view = view;
  if (is_new)
    {
      memcpy (self->stored_pan, view->pan, sizeof self->stored_pan);
      reset (self);
    }
  fill (self);
}

gboolean
wg_what_if_panel_has_changes (WgWhatIfPanel *self)
{
  g_return_val_if_fail (WG_IS_WHAT_IF_PANEL (self), FALSE);

  const WgSurfaceViewSettings *view = self->view;
  gboolean changed = view != NULL && view->flipped_flags != 0;

  for (int i = 0; view != NULL && i < 2; i++)
    changed |= view->pan[i] != self->stored_pan[i] || view->attached[i] != NULL;
  for (int i = 0; view != NULL && i < 3; i++)
    changed |= view->draw_scales[i] != 0;
  return changed;
}

WgExport
wg_what_if_panel_get_attached (WgWhatIfPanel *self, int slot)
{
  guint row = gtk_drop_down_get_selected (self->choosers[slot]) - 1;

  return self->textures != NULL && row < self->textures->len
             ? g_array_index (self->textures, WgExport, row)
             : (WgExport){ 0 };
}

static void
listing_run (gpointer data, WgJob *job)
{
  Listing *listing = data;
  g_autoptr (GPtrArray) files = wg_game_list_package_files (listing->game, listing->package);

  for (guint i = 0; i < files->len && !g_cancellable_is_cancelled (job->cancellable); i++)
    {
      WgExport export = { wg_game_get_package (listing->game, files->pdata[i], NULL) };

      while (export.package != NULL && ++export.reference <= (int) export.package->exports->len)
        if (wg_ue_entry_is_texture (wg_export_get_entry (&export)))
          {
            g_autofree char *path = wg_export_dup_full_path (&export);

            g_array_append_val (listing->textures, export);
            gtk_string_list_take (listing->names, wg_text_make_visible (path));
          }
    }
}

static GtkStringList *
new_names (void)
{
  return gtk_string_list_new ((const char *[]){ _ ("As in the file"), NULL });
}

static void
offer (WgWhatIfPanel *self, GtkStringList *names, GArray *textures)
{
  self->filling = TRUE;
  g_clear_pointer (&self->textures, g_array_unref);
  self->textures = textures;
  for (int i = 0; i < 2; i++)
    gtk_drop_down_set_model (self->choosers[i], G_LIST_MODEL (names));
  self->filling = FALSE;
}

static void
listing_done (gpointer self, gpointer data, const GError *error)
{
  offer (self, ((Listing *) data)->names, g_array_ref (((Listing *) data)->textures));
}

static void
listing_clear (gpointer data)
{
  Listing *listing = data;

  g_array_unref (listing->textures);
  g_object_unref (listing->names);
  wg_game_unref (listing->game);
}

/* Listing reads every package of the game, so it waits until the panel is looked at. */
static void
list_textures (WgWhatIfPanel *self)
{
  static const WgJobType type = { listing_run, listing_done, listing_clear };

  if (self->game == NULL || self->textures != NULL || self->listing != NULL ||
      !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  Listing listing = { wg_game_ref (self->game), self->package,
                      g_array_new (FALSE, FALSE, sizeof (WgExport)), new_names () };
  wg_job_start (&type, self, &self->listing, g_memdup2 (&listing, sizeof listing));
}

void
wg_what_if_panel_set_game (WgWhatIfPanel *self, WgGame *game, WgUePackage *package)
{
  g_return_if_fail (WG_IS_WHAT_IF_PANEL (self));

  g_autoptr (GtkStringList) names = new_names ();

  self->view = NULL;
  if (game == self->game)
    return;
  wg_job_cancel (&self->listing);
  g_clear_pointer (&self->game, wg_game_unref);
  self->game = game != NULL ? wg_game_ref (game) : NULL;
  self->package = package;
  offer (self, names, NULL);
  list_textures (self);
}

static void
wg_what_if_panel_dispose (GObject *object)
{
  WgWhatIfPanel *self = WG_WHAT_IF_PANEL (object);

  self->view = NULL;
  wg_job_cancel (&self->listing);
  g_clear_pointer (&self->textures, g_array_unref);
  g_clear_pointer (&self->game, wg_game_unref);
  G_OBJECT_CLASS (wg_what_if_panel_parent_class)->dispose (object);
}

#define BIND(name, member)                                                                         \
  gtk_widget_class_bind_template_child_full (widget_class, name, FALSE,                            \
                                             G_STRUCT_OFFSET (WgWhatIfPanel, member))

static void
wg_what_if_panel_class_init (WgWhatIfPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_what_if_panel_dispose;
  changed_signal = g_signal_new ("changed", WG_TYPE_WHAT_IF_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("what-if-panel"));
  BIND ("pan_u", pans[0]);
  BIND ("pan_v", pans[1]);
  BIND ("base_scale", scales[0]);
  BIND ("macro_scale", scales[1]);
  BIND ("detail_scale", scales[2]);
  BIND ("macro", choosers[0]);
  BIND ("detail", choosers[1]);
  BIND ("flag_grid", flag_grid);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, reset);
}

static GtkWidget *
create_name (gpointer unused)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START,
                       "max-width-chars", 1, "hexpand", TRUE, NULL);
}

static void
bind_name (GtkWidget *label, GtkListItem *item, gpointer unused)
{
  gtk_label_set_text (GTK_LABEL (label),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
wg_what_if_panel_init (WgWhatIfPanel *self)
{
  static const WgRowType row = { create_name, bind_name };
  g_autoptr (GtkExpression) name =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");

  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (GtkListItemFactory) factory = wg_widgets_new_factory (&row, NULL);

      gtk_drop_down_set_expression (self->choosers[i], name);
      gtk_drop_down_set_factory (self->choosers[i], factory);
    }
  for (int i = 0; i < N_FLAGS; i++)
    {
      self->flags[i] =
          GTK_CHECK_BUTTON (gtk_check_button_new_with_label (_ (wg_flag_infos[i].title)));
      gtk_grid_attach (self->flag_grid, GTK_WIDGET (self->flags[i]), i % 2, i / 2, 1, 1);
      g_signal_connect_swapped (self->flags[i], "toggled", G_CALLBACK (on_changed), self);
    }
  g_signal_connect_after (self, "map", G_CALLBACK (list_textures), NULL);
}
