#include "unreal/meshes/ui/wg-slot-panel.h"

#include "base/wg-text.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-texture-chooser.h"
#include "shell/widgets/wg-widgets.h"
#include "unreal/ui/wg-game-textures.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

struct _WgSlotPanel
{
  GtkBox parent_instance;
  GtkListBox *list;
  GtkWidget *change_button, *open_button;
  WgTextureChooser *chooser;
  WgViewport *viewport;
  WgProbeBar *probe;

  const WgMeshViewSettings *view;
  WgTexturedMesh *mesh; /* whose slots are listed */
  int revealed;         /* the triangle that the layout last panned to */
};

G_DEFINE_FINAL_TYPE (WgSlotPanel, wg_slot_panel, GTK_TYPE_BOX)

static const char *
describe_state (const WgMeshSlot *slot)
{
  const WgUnrealMaterial *texture = slot->skin.texture;

  if (texture != NULL && texture->failure != NULL)
    return _ ("missing");
  if (slot->is_chosen)
    return _ ("your choice");
  return texture != NULL && texture->replaced ? _ ("replaced by a DDS") : NULL;
}

static GtkWidget *
make_row (const WgMeshSlot *slot)
{
  const char *name = wg_skin_get_name (&slot->skin);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  g_autofree char *title = wg_text_make_visible (name ?: _ ("No texture; the actor supplies one")),
                  *number = g_strdup_printf (_ ("Slot %d"), slot->number),
                  *count =
                      g_strdup_printf (ngettext ("%u triangle", "%u triangles", slot->n_triangles),
                                       slot->n_triangles),
                  *caption = g_strjoin (" · ", number, count, describe_state (slot), NULL);
  GtkWidget *label = wg_widgets_new_label (title, NULL, 0);

  if (name != NULL)
    gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_START);
  gtk_box_append (GTK_BOX (row), label);
  gtk_box_append (GTK_BOX (row), wg_widgets_new_label (caption, "caption dim-label", 0));
  g_object_set (row, "margin-top", 4, "margin-bottom", 4, NULL);
  return row;
}

static void
list_slots (WgSlotPanel *self, WgTexturedMesh *mesh)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  g_clear_pointer (&self->mesh, wg_textured_mesh_unref);
  self->mesh = mesh != NULL ? wg_textured_mesh_ref (mesh) : NULL;
  for (guint i = 0; mesh != NULL && i < mesh->slots->len; i++)
    gtk_list_box_append (self->list, make_row (&g_array_index (mesh->slots, WgMeshSlot, i)));
  wg_game_textures_offer (self->chooser, mesh != NULL ? mesh->mesh->game : NULL,
                          mesh != NULL ? mesh->mesh->export.package : NULL);
}

static const WgMeshSlot *
get_slot (WgSlotPanel *self)
{
  return self->view != NULL ? wg_textured_mesh_get_slot (self->mesh, self->view->slot) : NULL;
}

static const WgExport *
get_texture (WgSlotPanel *self)
{
  const WgUnrealMaterial *texture = get_slot (self) != NULL ? get_slot (self)->skin.texture : NULL;

  return texture != NULL && texture->export.package != NULL ? &texture->export : NULL;
}

void
wg_slot_panel_show (WgSlotPanel *self, const WgMeshViewSettings *view)
{
  g_return_if_fail (WG_IS_SLOT_PANEL (self));

  self->view = NULL;
  if ((view != NULL ? view->mesh : NULL) != self->mesh)
    list_slots (self, view != NULL ? view->mesh : NULL);
  self->view = view;

  const WgMeshSlot *slot = get_slot (self);
  const WgUeTriangle *selected =
      view != NULL ? wg_mesh_view_get_triangle (view, view->selected) : NULL;
  if (slot != NULL)
    gtk_list_box_select_row (
        self->list, gtk_list_box_get_row_at_index (
                        self->list, (int) (slot - (WgMeshSlot *) self->mesh->slots->data)));
  gtk_widget_set_sensitive (self->change_button, slot != NULL);
  gtk_widget_set_sensitive (self->open_button, get_texture (self) != NULL);
  wg_viewport_show (self->viewport, &wg_mesh_layout_view, view, NULL);
  if (selected != NULL && view->selected != self->revealed)
    wg_viewport_reveal (self->viewport, wg_mesh_layout_locate (selected));
  self->revealed = selected != NULL ? view->selected : WG_NO_FACE;
}

static void
on_row_selected (WgSlotPanel *self, GtkListBoxRow *row)
{
  if (row == NULL || self->view == NULL)
    return;

  int slot = g_array_index (self->mesh->slots, WgMeshSlot, gtk_list_box_row_get_index (row)).number;
  if (slot != self->view->slot)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.mesh-slot", "i", slot);
}

static void
on_chosen (WgSlotPanel *self, WgNode *node)
{
  const WgNodeInfo *info = node != NULL ? wg_node_get_info (node) : NULL;
  g_autofree char *name =
      node == NULL ? g_strdup ("")
      : WG_IS_OBJECT_NODE (node)
          ? wg_export_dup_full_path (wg_object_node_get_export (WG_OBJECT_NODE (node)))
          : g_strjoin ("#", info->file, info->key, NULL);

  if (self->view != NULL && g_utf8_validate (name, -1, NULL))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.mesh-skin", "(is)", self->view->slot, name);
}

static void
on_open (WgSlotPanel *self)
{
  g_autoptr (WgAddress) address =
      get_texture (self) != NULL ? wg_export_make_address (get_texture (self)) : NULL;

  if (address != NULL)
    wg_selection_go_to_address (wg_workspace_get_selection (wg_workspace_find (self)), address);
}

static void
on_picked (WgSlotPanel *self, const WgSpot *spot)
{
  if (self->view != NULL)
    gtk_widget_activate_action (
        GTK_WIDGET (self), "win.mesh-triangle", "i",
        wg_mesh_layout_find (self->view, *spot, self->view->selected, NULL));
}

static void
wg_slot_panel_finalize (GObject *object)
{
  g_clear_pointer (&WG_SLOT_PANEL (object)->mesh, wg_textured_mesh_unref);
  G_OBJECT_CLASS (wg_slot_panel_parent_class)->finalize (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgSlotPanel, name)

static void
wg_slot_panel_class_init (WgSlotPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_slot_panel_finalize;
  g_type_ensure (WG_TYPE_PROBE_BAR);
  g_type_ensure (WG_TYPE_TEXTURE_CHOOSER);
  g_type_ensure (WG_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("slot-panel"));
  BIND (list);
  BIND (change_button);
  BIND (open_button);
  BIND (chooser);
  BIND (viewport);
  BIND (probe);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_open);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
}

static void
wg_slot_panel_init (WgSlotPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  wg_probe_bar_follow (self->probe, self->viewport, _ ("Click a triangle to see it on the mesh"));
}
