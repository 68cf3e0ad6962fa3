#include "unreal/levels/ui/wg-what-if-panel.h"

#include "base/wg-text.h"
#include "shell/widgets/wg-widgets.h"
#include "unreal/ui/wg-game-textures.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

#define N_FLAGS 9 /* the first of wg_flag_infos, which are those that show face-on */

struct _WgWhatIfPanel
{
  GtkBox parent_instance;
  GtkSpinButton *pans[2], *scales[3];
  WgTextureChooser *choosers[2];
  GtkLabel *names[2];
  GtkGrid *flag_grid;
  GtkCheckButton *flags[N_FLAGS];

  WgSurfaceViewSettings *view;
  double stored_pan[2];
  gboolean filling;
  WgExport attached[2]; /* in the game that the choosers hold */
};

G_DEFINE_FINAL_TYPE (WgWhatIfPanel, wg_what_if_panel, GTK_TYPE_BOX)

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

/* `node` may be NULL. */
static void
attach (WgWhatIfPanel *self, int slot, WgNode *node)
{
  const WgExport *export = node != NULL ? wg_object_node_get_export (WG_OBJECT_NODE (node)) : NULL;
  g_autofree char *path = export != NULL ? wg_export_dup_full_path (export) : NULL;
  g_autofree char *name = path != NULL ? wg_text_make_visible (path) : NULL;

  self->attached[slot] = export != NULL ? *export : (WgExport){ 0 };
  gtk_label_set_text (self->names[slot], name ?: _ ("As in the file"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->names[slot]), name);
}

static void
on_chosen (WgWhatIfPanel *self, WgNode *node, WgTextureChooser *chooser)
{
  attach (self, chooser == self->choosers[1], node);
  on_changed (self, NULL);
}

static void
reset (WgWhatIfPanel *self)
{
  if (self->view == NULL)
    return;
  self->filling = TRUE;
  for (int i = 0; i < 2; i++)
    attach (self, i, NULL);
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
  g_return_val_if_fail (WG_IS_WHAT_IF_PANEL (self) && slot >= 0 && slot < 2, (WgExport){ 0 });

  return self->attached[slot];
}

void
wg_what_if_panel_set_game (WgWhatIfPanel *self, WgGame *game, WgUePackage *package)
{
  g_return_if_fail (WG_IS_WHAT_IF_PANEL (self));

  self->view = NULL;
  for (int i = 0; i < 2; i++)
    {
      attach (self, i, NULL);
      wg_game_textures_offer (self->choosers[i], game, package);
    }
}

static void
wg_what_if_panel_dispose (GObject *object)
{
  WG_WHAT_IF_PANEL (object)->view = NULL;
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
  g_type_ensure (WG_TYPE_TEXTURE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("what-if-panel"));
  BIND ("pan_u", pans[0]);
  BIND ("pan_v", pans[1]);
  BIND ("base_scale", scales[0]);
  BIND ("macro_scale", scales[1]);
  BIND ("detail_scale", scales[2]);
  BIND ("macro", choosers[0]);
  BIND ("detail", choosers[1]);
  BIND ("macro_name", names[0]);
  BIND ("detail_name", names[1]);
  BIND ("flag_grid", flag_grid);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, reset);
}

static void
wg_what_if_panel_init (WgWhatIfPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  /* A menu button would centre its child, at the least width. */
  for (int i = 0; i < 2; i++)
    gtk_widget_set_halign (gtk_widget_get_parent (GTK_WIDGET (self->names[i])), GTK_ALIGN_FILL);
  for (int i = 0; i < N_FLAGS; i++)
    {
      self->flags[i] =
          GTK_CHECK_BUTTON (gtk_check_button_new_with_label (_ (wg_flag_infos[i].title)));
      gtk_grid_attach (self->flag_grid, GTK_WIDGET (self->flags[i]), i % 2, i / 2, 1, 1);
      g_signal_connect_swapped (self->flags[i], "toggled", G_CALLBACK (on_changed), self);
    }
}
