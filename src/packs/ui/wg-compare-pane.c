#include "packs/ui/wg-compare-pane.h"

#include "base/wg-text.h"
#include "files/wg-file-watch.h"
#include "packs/mend/wg-mend.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"
#include "shell/window/wg-window-keys.h"

#include <glib/gi18n.h>

struct _WgComparePane
{
  GtkBox parent_instance;
  GtkBox *start_slot, *findings;
  GtkDropDown *modes;
  GtkRange *wipe;
  GtkToggleButton *flick;
  GtkMenuButton *mip_button;
  WgZoomButton *zoom_button;
  GtkStack *stack;
  WgViewport *viewport;
  WgProbeBar *probe;
  GtkLabel *sentence, *figures;

  WgWorkspace *workspace;
  WgPairing *pairing;
  WgCompareScene scene;
  WgViewSettings settings;
  GSimpleAction *mip_action;
  WgFileWatch watch;
  gboolean offers_mends;
};

G_DEFINE_FINAL_TYPE (WgComparePane, wg_compare_pane, GTK_TYPE_BOX)

static guint file_changed_signal;

static int
count_levels (WgComparePane *self)
{
  return self->pairing != NULL ? self->pairing->n_levels : 0;
}

static void
refresh (WgComparePane *self)
{
  const WgViewSettings *shared = wg_workspace_get_settings (self->workspace);
  g_autofree char *mip = g_strdup_printf (_ ("Mip %d"), self->settings.mip);

  self->settings.tile = shared->tile;
  self->settings.smooth = shared->smooth;
  self->settings.checker = shared->checker;
  self->scene.wipe = gtk_range_get_value (self->wipe);
  self->scene.flicked = gtk_toggle_button_get_active (self->flick);
  gtk_menu_button_set_label (self->mip_button, mip);
  gtk_widget_set_sensitive (GTK_WIDGET (self->mip_button), count_levels (self) > 1);
  g_simple_action_set_state (self->mip_action, g_variant_new_int32 (self->settings.mip));
  wg_viewport_pin (self->viewport, self->settings.texel);
}

static void
on_mode_chosen (WgComparePane *self)
{
  self->scene.mode = gtk_drop_down_get_selected (self->modes);
  gtk_widget_set_visible (GTK_WIDGET (self->wipe), self->scene.mode == WG_COMPARE_WIPE);
  gtk_widget_set_visible (GTK_WIDGET (self->flick), self->scene.mode == WG_COMPARE_FLICKER);
  gtk_toggle_button_set_active (self->flick, FALSE);
  refresh (self);
}

static void
set_level (WgComparePane *self, int level)
{
  level = MAX (0, MIN (level, count_levels (self) - 1));
  if (level != self->settings.mip)
    self->settings.texel = WG_NO_SPOT;
  self->settings.mip = level;
  refresh (self);
}

static void
on_mip_chosen (WgComparePane *self, GVariant *state)
{
  set_level (self, g_variant_get_int32 (state));
}

static void
fill_mip_menu (GtkMenuButton *button, gpointer data)
{
  WgComparePane *self = data;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (int level = 0; level < count_levels (self); level++)
    {
      const WgImage *image = wg_pairing_get_finest (self->pairing, level);
      g_autofree char *label =
          g_strdup_printf (_ ("Mip %d · %d × %d"), level, image->width, image->height);
      g_autofree char *action = g_strdup_printf ("compare.mip(%d)", level);

      g_menu_append (menu, label, action);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_picked (WgComparePane *self, const WgSpot *spot)
{
  self->settings.texel = *spot;
  refresh (self);
}

static void
on_nudged (WgComparePane *self, int dx, int dy)
{
  const WgImage *image =
      count_levels (self) > 0 ? wg_pairing_get_finest (self->pairing, self->settings.mip) : NULL;

  if (image == NULL)
    return;
  self->settings.texel = wg_spot_nudge (self->settings.texel, 0, image, dx, dy);
  refresh (self);
  wg_viewport_reveal (self->viewport, self->settings.texel);
}

static gboolean
is_shift (guint key)
{
  return key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R;
}

static gboolean
on_key (gpointer widget, guint key)
{
  WgComparePane *self = widget;

  if (is_shift (key))
    gtk_toggle_button_set_active (self->flick, TRUE);
  if (key != GDK_KEY_bracketleft && key != GDK_KEY_bracketright)
    return FALSE;
  set_level (self, self->settings.mip + (key == GDK_KEY_bracketright ? 1 : -1));
  return TRUE;
}

static void
on_key_released (gpointer widget, guint key)
{
  if (is_shift (key))
    gtk_toggle_button_set_active (WG_COMPARE_PANE (widget)->flick, FALSE);
}

/* One overlay at a time. */
static void
on_finding_toggled (GtkToggleButton *button, WgComparePane *self)
{
  const WgFinding *finding = g_object_get_data (G_OBJECT (button), "finding");

  if (!gtk_toggle_button_get_active (button))
    {
      self->scene.finding = self->scene.finding == finding ? NULL : self->scene.finding;
      refresh (self);
      return;
    }
  self->scene.finding = finding;
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->findings)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    if (gtk_widget_get_last_child (row) != GTK_WIDGET (button))
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (gtk_widget_get_last_child (row)), FALSE);
  if (self->scene.mode >= WG_COMPARE_DIFFERENCE)
    gtk_drop_down_set_selected (self->modes, WG_COMPARE_SIDE_BY_SIDE);
  set_level (self, finding->mip);
}

static void
add_finding (WgComparePane *self, const WgFinding *finding, gboolean shown)
{
  gboolean is_mendable = self->offers_mends && WG_MEND (finding->kind) & WG_ALL_MENDS;
  g_autofree char *markup = g_markup_printf_escaped (
      "<b>%s</b>  %s <span alpha='70%%'>%s</span>", wg_finding_kind_get_label (finding->kind),
      finding->message, is_mendable ? "" : finding->remedy);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("Show Where"), "active", shown, "valign",
                    GTK_ALIGN_CENTER, "visible", finding->overlay != NULL, NULL);

  gtk_widget_add_css_class (icon, "warning");
  gtk_box_append (GTK_BOX (row), icon);
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup,
                                               "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                               "xalign", 0.0F, "hexpand", TRUE, NULL));
  if (is_mendable)
    gtk_box_append (GTK_BOX (row),
                    g_object_new (GTK_TYPE_BUTTON, "label", wg_mend_get_label (finding->kind),
                                  "valign", GTK_ALIGN_CENTER, "tooltip-text",
                                  _ ("See It Before and After (E)"), "action-target",
                                  g_variant_new_string (wg_finding_kind_get_name (finding->kind)),
                                  "action-name", "win.audit-mend", NULL));
  gtk_box_append (GTK_BOX (row), button);
  g_object_set_data (G_OBJECT (button), "finding", (gpointer) finding);
  g_signal_connect (button, "toggled", G_CALLBACK (on_finding_toggled), self);
  gtk_box_append (self->findings, row);
  if (shown)
    self->scene.finding = finding;
}

static char *
describe_figures (const WgPairing *pairing)
{
  const WgTexture *original = pairing->sides[WG_SIDE_ORIGINAL].texture,
                  *other = pairing->sides[WG_SIDE_OTHER].texture;
  const WgCompareResult *comparison = pairing->comparison;
  g_autofree char *psnr = wg_metrics_format_psnr (&comparison->metrics);

  return g_strdup_printf (
      _ ("%s · SSIM %.3f, box filter to the original’s size · Logical %d × %d, real %d × %d %s%s"),
      psnr, comparison->metrics.ssim, original->width, original->height, other->mips[0].width,
      other->mips[0].height, other->format,
      comparison->findings->len == 0 ? _ (" · No findings") : "");
}

static void
show_report (WgComparePane *self, int shown_kind)
{
  const WgPairing *pairing = self->pairing;
  const WgCompareResult *comparison = pairing != NULL ? pairing->comparison : NULL;
  g_autofree char *figures = comparison != NULL ? describe_figures (pairing) : NULL;
  g_autofree char *sentence = wg_text_make_visible (pairing != NULL ? pairing->sentence ?: "" : "");

  gtk_label_set_text (self->sentence, sentence);
  gtk_widget_set_visible (GTK_WIDGET (self->sentence), *sentence != '\0');
  wg_widgets_set_class (GTK_WIDGET (self->sentence), "error", pairing != NULL && pairing->is_fault);
  gtk_label_set_text (self->figures, figures);
  gtk_widget_set_sensitive (GTK_WIDGET (self->modes), comparison != NULL);
  for (GtkWidget *row; (row = gtk_widget_get_first_child (GTK_WIDGET (self->findings))) != NULL;)
    gtk_box_remove (self->findings, row);
  for (guint i = 0; comparison != NULL && i < comparison->findings->len; i++)
    {
      const WgFinding *finding = comparison->findings->pdata[i];

      add_finding (self, finding, (int) finding->kind == shown_kind);
    }
}

static void
announce_change (gpointer self)
{
  g_signal_emit (self, file_changed_signal, 0);
}

void
wg_compare_pane_show (WgComparePane *self, WgPairing *pairing, gboolean keep_place)
{
  g_return_if_fail (WG_IS_COMPARE_PANE (self));

  g_autoptr (WgPairing) old = self->pairing;
  int shown_kind = keep_place && self->scene.finding != NULL ? (int) self->scene.finding->kind : -1;

  wg_file_watch_set (&self->watch, pairing != NULL ? pairing->watched : NULL);
  self->scene.pairing = self->pairing = pairing;
  self->scene.finding = NULL;
  show_report (self, shown_kind);
  self->offers_mends = FALSE;
  gtk_stack_set_visible_child_name (self->stack,
                                    pairing == NULL || pairing->n_levels > 0 ? "view" : "empty");
  wg_viewport_show (self->viewport, &wg_compare_view, pairing != NULL ? &self->scene : NULL,
                    &self->settings);
  if (!keep_place)
    {
      self->settings.texel = WG_NO_SPOT;
      wg_viewport_set_zoom (self->viewport, 0);
    }
  set_level (self, keep_place ? self->settings.mip : 0);
}

void
wg_compare_pane_offer_mends (WgComparePane *self)
{
  g_return_if_fail (WG_IS_COMPARE_PANE (self));

  self->offers_mends = TRUE;
}

WgViewport *
wg_compare_pane_get_viewport (WgComparePane *self)
{
  g_return_val_if_fail (WG_IS_COMPARE_PANE (self), NULL);

  return self->viewport;
}

const WgCompareScene *
wg_compare_pane_get_scene (WgComparePane *self)
{
  g_return_val_if_fail (WG_IS_COMPARE_PANE (self), NULL);

  return &self->scene;
}

WgImage *
wg_compare_pane_dup_image (WgComparePane *self)
{
  g_return_val_if_fail (WG_IS_COMPARE_PANE (self), NULL);

  int level = self->settings.mip;

  if (count_levels (self) == 0)
    return NULL;
  if (self->pairing->comparison != NULL && self->scene.mode >= WG_COMPARE_DIFFERENCE)
    return wg_image_ref (
        (self->scene.mode == WG_COMPARE_MASK ? self->pairing->masks : self->pairing->heat)[level]);
  return wg_image_ref (wg_pairing_get_image (self->pairing, WG_SIDE_OTHER, level)
                           ?: wg_pairing_get_finest (self->pairing, level));
}

void
wg_compare_pane_attach (WgComparePane *self, WgWorkspace *workspace, GtkWidget *controls)
{
  g_return_if_fail (WG_IS_COMPARE_PANE (self));

  self->workspace = workspace;
  if (controls != NULL)
    gtk_box_append (self->start_slot, controls);
  gtk_widget_set_visible (GTK_WIDGET (self->start_slot), controls != NULL);
  g_signal_connect_object (workspace, "settings-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  wg_compare_pane_show (self, NULL, FALSE);
  wg_settings_remember_property (self->modes, "selected", "compare-mode");
}

static void
wg_compare_pane_dispose (GObject *object)
{
  WgComparePane *self = WG_COMPARE_PANE (object);

  wg_file_watch_set (&self->watch, NULL);
  G_OBJECT_CLASS (wg_compare_pane_parent_class)->dispose (object);
  g_clear_pointer (&self->pairing, wg_pairing_free);
  g_clear_object (&self->mip_action);
}

static void
wg_compare_pane_class_init (WgComparePaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_compare_pane_dispose;
  file_changed_signal = g_signal_new ("file-changed", WG_TYPE_COMPARE_PANE, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("compare-pane"));
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, start_slot);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, findings);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, modes);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, wipe);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, flick);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, mip_button);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, stack);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, viewport);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, probe);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, sentence);
  gtk_widget_class_bind_template_child (widget_class, WgComparePane, figures);
  gtk_widget_class_bind_template_callback (widget_class, on_mode_chosen);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
}

static void
wg_compare_pane_init (WgComparePane *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->settings = WG_VIEW_SETTINGS_DEFAULT;
  self->watch = (WgFileWatch){ announce_change, self, WG_FILE_WATCH_REST };
  self->mip_action =
      g_simple_action_new_stateful ("mip", G_VARIANT_TYPE_INT32, g_variant_new_int32 (0));
  g_signal_connect_swapped (self->mip_action, "change-state", G_CALLBACK (on_mip_chosen), self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->mip_action));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "compare", G_ACTION_GROUP (actions));
  gtk_menu_button_set_create_popup_func (self->mip_button, fill_mip_menu, self, NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->figures), wg_metrics_describe ());
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport,
                       _ ("Hold Shift to see the original. Scroll to zoom, drag to pan."));
  wg_window_keys_add (self, on_key, on_key_released);
}
