#include "packs/ui/wg-audit-item.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (WgAuditItem, wg_audit_item, G_TYPE_OBJECT)

static guint changed_signal;

WgAuditItem *
wg_audit_item_new (WgAudit *audit, const WgAuditFile *file, WgReviews *reviews)
{
  WgAuditItem *self = g_object_new (WG_TYPE_AUDIT_ITEM, NULL);
  g_autofree char *name = wg_audit_file_dup_name (file);

  self->audit = wg_audit_ref (audit);
  /* A leading "Textures/" would only push the names out of a narrow column. */
  self->name = g_strdup (name + (file->place - file->file));
  wg_audit_item_update (self, file, reviews);
  return self;
}

void
wg_audit_item_update (WgAuditItem *self, const WgAuditFile *file, WgReviews *reviews)
{
  g_return_if_fail (WG_IS_AUDIT_ITEM (self));

  g_free (self->kinds);
  g_free (self->note);
  self->file = file;
  self->kinds = wg_findings_join_kinds (file->findings, wg_finding_kind_get_label);
  self->verdict = wg_audit_file_get_verdict (file, reviews, &self->note);
  g_signal_emit (self, changed_signal, 0);
  if (self->frames->pdata[0] != self)
    g_signal_emit (self->frames->pdata[0], changed_signal, 0);
}

void
wg_audit_item_refresh (WgAuditItem *self, WgReviews *reviews)
{
  g_return_if_fail (WG_IS_AUDIT_ITEM (self));

  g_autofree char *note = NULL;

  if (wg_audit_file_get_verdict (self->file, reviews, &note) != self->verdict ||
      g_strcmp0 (note, self->note) != 0)
    wg_audit_item_update (self, self->file, reviews);
}

void
wg_audit_item_join (WgAuditItem *self, WgAuditItem *first_frame)
{
  g_return_if_fail (WG_IS_AUDIT_ITEM (self));

  g_ptr_array_unref (self->frames);
  self->frames = g_ptr_array_ref (first_frame->frames);
  g_ptr_array_add (self->frames, self);
  g_signal_emit (first_frame, changed_signal, 0);
}

const char *
wg_audit_status_get_label (WgStatus status, const char **css_class)
{
  *css_class = wg_status_is_fault (status) ? "error" : "dim-label";
  return wg_status_get_label (status);
}

const char *
wg_audit_verdict_get_label (WgVerdict verdict, const char **css_class)
{
  *css_class = verdict == WG_VERDICT_ACCEPT ? "success"
               : verdict == WG_VERDICT_REDO ? "error"
                                            : "warning";
  return wg_verdict_get_label (verdict);
}

void
wg_audit_set_label (GtkWidget *label, const char *text, const char *css_class)
{
  static const char *const classes[] = { "success", "warning", "error", "dim-label" };

  gtk_label_set_text (GTK_LABEL (label), text);
  for (gsize i = 0; i < G_N_ELEMENTS (classes); i++)
    wg_widgets_set_class (label, classes[i], g_strcmp0 (classes[i], css_class) == 0);
}

char *
wg_audit_items_summarise (GListModel *items)
{
  g_return_val_if_fail (G_IS_LIST_MODEL (items), NULL);

  guint n_files = g_list_model_get_n_items (items), used = 0, pictures = 0, flagged = 0,
        reviewed = 0;

  for (guint i = 0; i < n_files; i++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (items, i);

      used += item->file->status == WG_STATUS_REPLACES;
      pictures += item->file->status == WG_STATUS_PICTURE;
      flagged += item->file->findings->len > 0;
      reviewed += item->verdict == WG_VERDICT_ACCEPT || item->verdict == WG_VERDICT_REDO;
    }
  if (pictures > used)
    return g_strdup_printf (ngettext ("%u file · %u to be built · %u with findings · %u reviewed",
                                      "%u files · %u to be built · %u with findings · %u reviewed",
                                      n_files),
                            n_files, pictures, flagged, reviewed);
  return g_strdup_printf (
      ngettext ("%u file · %u used by the game · %u with findings · %u reviewed",
                "%u files · %u used by the game · %u with findings · %u reviewed", n_files),
      n_files, used, flagged, reviewed);
}

static void
wg_audit_item_finalize (GObject *object)
{
  WgAuditItem *self = WG_AUDIT_ITEM (object);

  g_ptr_array_remove (self->frames, self);
  g_ptr_array_unref (self->frames);
  g_free (self->note);
  g_free (self->kinds);
  g_free (self->name);
  wg_audit_unref (self->audit);
  G_OBJECT_CLASS (wg_audit_item_parent_class)->finalize (object);
}

static void
wg_audit_item_class_init (WgAuditItemClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_audit_item_finalize;
  changed_signal = g_signal_new ("changed", WG_TYPE_AUDIT_ITEM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
wg_audit_item_init (WgAuditItem *self)
{
  self->frames = g_ptr_array_new ();
  g_ptr_array_add (self->frames, self);
}
