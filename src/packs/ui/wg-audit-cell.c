#include "packs/ui/wg-audit-cell.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "shell/widgets/wg-viewport.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

#define SIDE 128

struct _WgAuditCell
{
  GtkBox parent_instance;
  GtkImage *images[2]; /* before and after */
  GtkWidget *title, *faults, *verdict;
  const WgAuditFile *shown;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (WgAuditCell, wg_audit_cell, GTK_TYPE_BOX)

typedef struct
{
  WgAudit *audit;
  const WgAuditFile *file;
  int side;
  WgImage *images[2];
} Load;

static void
load_run (gpointer data, WgJob *job)
{
  Load *load = data;

  for (int i = 0; i < 2; i++)
    load->images[i] =
        wg_audit_file_load_thumbnail (load->file, load->audit->game, i == 0, load->side);
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  for (int i = 0; i < 2; i++)
    {
      WgImage *image = ((Load *) data)->images[i];
      g_autoptr (GdkTexture) texture = image != NULL ? wg_viewport_make_texture (image) : NULL;

      gtk_image_set_from_paintable (WG_AUDIT_CELL (owner)->images[i], GDK_PAINTABLE (texture));
    }
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  for (int i = 0; i < 2; i++)
    g_clear_pointer (&load->images[i], wg_image_unref);
  wg_audit_unref (load->audit);
}

/* An animation shows the frame that most needs a look, and has a verdict only if all frames agree.
 */
static void
fill (WgAuditCell *self, WgAuditItem *item)
{
  static const WgJobType type = { load_run, load_done, load_clear, G_PRIORITY_DEFAULT_IDLE };
  const WgAuditItem *worst = item;
  WgVerdict verdict = item->verdict;
  const char *css_class;

  for (guint i = 0; i < item->frames->len; i++)
    {
      const WgAuditItem *frame = item->frames->pdata[i];

      if (!wg_audit_file_has_fault (worst->file) && wg_audit_file_has_fault (frame->file))
        worst = frame;
      if (frame->verdict != verdict)
        verdict = MAX (frame->verdict, verdict) > WG_VERDICT_ACCEPT ? MAX (frame->verdict, verdict)
                                                                    : WG_VERDICT_NONE;
    }

  g_autofree char *name = worst->file->object != NULL ? wg_text_make_visible (worst->file->object)
                                                      : wg_path_display_name (worst->file->file);
  g_autofree char *title = item->frames->len > 1
                               ? g_strdup_printf (_ ("%s · %u frames"), name, item->frames->len)
                               : g_strdup (name);
  const char *status = wg_audit_status_get_label (worst->file->status, &css_class);
  g_autofree char *faults =
      g_strjoin (" · ", status, *worst->kinds != '\0' ? worst->kinds : NULL, NULL);
  gtk_label_set_text (GTK_LABEL (self->title), title);
  wg_audit_set_label (
      self->faults, faults,
      !wg_status_is_fault (worst->file->status) && *worst->kinds != '\0' ? "warning" : css_class);
  const char *label = wg_audit_verdict_get_label (verdict, &css_class);
  wg_audit_set_label (self->verdict, label, css_class);

  wg_widgets_set_label (self, worst->name);

  if (self->shown != worst->file)
    wg_job_start (&type, self, &self->loading,
                  g_memdup2 (&(Load){ wg_audit_ref (item->audit), worst->file,
                                      SIDE * gtk_widget_get_scale_factor (GTK_WIDGET (self)) },
                             sizeof (Load)));
  self->shown = worst->file;
}

static GtkWidget *
create_cell (gpointer unused)
{
  return g_object_new (WG_TYPE_AUDIT_CELL, "orientation", GTK_ORIENTATION_VERTICAL, "halign",
                       GTK_ALIGN_CENTER, NULL);
}

static void
bind_cell (GtkWidget *cell, GtkListItem *item, gpointer unused)
{
  g_signal_connect_swapped (gtk_list_item_get_item (item), "changed", G_CALLBACK (fill), cell);
  fill (WG_AUDIT_CELL (cell), gtk_list_item_get_item (item));
}

static void
unbind_cell (GtkWidget *cell, GtkListItem *item, gpointer unused)
{
  WgAuditCell *self = WG_AUDIT_CELL (cell);

  g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (item), cell);
  wg_job_cancel (&self->loading);
  self->shown = NULL;
  for (int i = 0; i < 2; i++)
    gtk_image_clear (self->images[i]);
}

GtkListItemFactory *
wg_audit_cell_new_factory (void)
{
  static const WgRowType cell = { create_cell, bind_cell, unbind_cell };

  return wg_widgets_new_factory (&cell, NULL);
}

static void
wg_audit_cell_dispose (GObject *object)
{
  wg_job_cancel (&WG_AUDIT_CELL (object)->loading);
  G_OBJECT_CLASS (wg_audit_cell_parent_class)->dispose (object);
}

static void
wg_audit_cell_class_init (WgAuditCellClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_audit_cell_dispose;
}

static void
wg_audit_cell_init (WgAuditCell *self)
{
  GtkWidget *pictures = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2),
            *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  for (int i = 0; i < 2; i++)
    {
      self->images[i] = g_object_new (GTK_TYPE_IMAGE, "pixel-size", SIDE, "accessible-role",
                                      GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
      gtk_widget_add_css_class (GTK_WIDGET (self->images[i]), "audit-thumbnail");
      gtk_box_append (GTK_BOX (pictures), GTK_WIDGET (self->images[i]));
    }
  self->title = wg_widgets_new_label (NULL, "card-title", 0);
  self->faults = wg_widgets_new_label (NULL, "caption", 0);
  self->verdict = wg_widgets_new_label (NULL, "caption-heading", 1);
  g_object_set (self->title, "max-width-chars", 1, NULL);
  g_object_set (self->faults, "max-width-chars", 1, "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (line), self->faults);
  gtk_box_append (GTK_BOX (line), self->verdict);
  gtk_box_append (GTK_BOX (self), pictures);
  gtk_box_append (GTK_BOX (self), self->title);
  gtk_box_append (GTK_BOX (self), line);
}
