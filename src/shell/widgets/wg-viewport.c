#include "shell/widgets/wg-viewport.h"

#include "render/cpu/wg-cpu.h"
#include "render/gl/wg-gl.h"

#include <math.h>

struct _WgViewport
{
  GtkWidget parent_instance;
  GtkWidget *area;   /* NULL once GL has failed */
  GdkTexture *frame; /* the CPU's picture of the canvas */
  WgCameraController *controller;

  const WgView *view;
  gconstpointer subject;
  const WgViewSettings *settings;
  WgCanvas *canvas; /* NULL when out of date */
  WgSpot pinned;

  gboolean has_pointer;
  graphene_point_t pointer;
  guint announce;
};

G_DEFINE_FINAL_TYPE (WgViewport, wg_viewport, GTK_TYPE_WIDGET)

enum
{
  PICKED,
  NUDGED,
  PROBE_CHANGED,
  ZOOM_CHANGED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

/* All of a display's contexts share their objects, so one renderer serves every viewport. */
static WgGl *shared_gl;

static int
get_scale (WgViewport *self)
{
  return gtk_widget_get_scale_factor (GTK_WIDGET (self));
}

static WgTheme
get_theme (WgViewport *self)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (GTK_WIDGET (self)));
  WgTheme theme = wg_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()),
                                get_scale (self));

  theme.font = g_intern_string (pango_font_description_get_family (font) ?: theme.font);
  return theme;
}

static const WgCanvas *
get_canvas (WgViewport *self)
{
  if (self->canvas == NULL)
    {
      WgTheme theme = get_theme (self);

      self->canvas = wg_camera_controller_make_canvas (
          self->controller, MAX (1, gtk_widget_get_width (GTK_WIDGET (self))) * theme.scale,
          MAX (1, gtk_widget_get_height (GTK_WIDGET (self))) * theme.scale, &theme);
      if (self->subject != NULL)
        self->view->compose (self->canvas, self->subject, self->settings);
    }
  return self->canvas;
}

static gboolean
announce (gpointer data)
{
  WgViewport *self = data;

  self->announce = 0;
  g_signal_emit (self, signals[ZOOM_CHANGED], 0);
  g_signal_emit (self, signals[PROBE_CHANGED], 0);
  return G_SOURCE_REMOVE;
}

/* Listeners hear later, and once: they change labels, which must not happen during a layout. */
void
wg_viewport_refresh (WgViewport *self)
{
  g_return_if_fail (WG_IS_VIEWPORT (self));

  g_clear_pointer (&self->canvas, wg_canvas_free);
  g_clear_object (&self->frame);
  if (self->area != NULL)
    gtk_gl_area_queue_render (GTK_GL_AREA (self->area));
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->announce == 0)
    self->announce = g_idle_add_full (G_PRIORITY_HIGH_IDLE, announce, self, NULL);
}

void
wg_viewport_show (WgViewport *self,
                  const WgView *view,
                  gconstpointer subject,
                  const WgViewSettings *settings)
{
  g_return_if_fail (WG_IS_VIEWPORT (self));

  self->view = view;
  self->subject = subject;
  self->settings = settings;
  wg_viewport_refresh (self);
}

WgCameraController *
wg_viewport_get_controller (WgViewport *self)
{
  g_return_val_if_fail (WG_IS_VIEWPORT (self), NULL);

  return self->controller;
}

double
wg_viewport_get_zoom (WgViewport *self)
{
  g_return_val_if_fail (WG_IS_VIEWPORT (self), 0);

  return wg_camera_controller_get_zoom (self->controller);
}

void
wg_viewport_set_zoom (WgViewport *self, double zoom)
{
  g_return_if_fail (WG_IS_VIEWPORT (self));

  if (zoom > 0)
    wg_camera_controller_zoom_at (self->controller, zoom, -1, -1);
  else
    wg_camera_controller_reset (self->controller);
}

void
wg_viewport_reveal (WgViewport *self, WgSpot spot)
{
  g_return_if_fail (WG_IS_VIEWPORT (self));

  WgRect texel;

  if (!wg_canvas_locate (get_canvas (self), spot, &texel))
    return;

  const WgFrame *frame = wg_canvas_find_frame (self->canvas, texel.x, texel.y);
  int x = texel.x + texel.width / 2, y = texel.y + texel.height / 2;
  if (frame != NULL && !wg_camera_controller_is_fitted (self->controller) &&
      !wg_rect_contains (frame->area, x, y))
    wg_camera_controller_pan (self->controller, frame->area.x + frame->area.width / 2.0 - x,
                              frame->area.y + frame->area.height / 2.0 - y);
}

WgSpot
wg_viewport_pick (WgViewport *self, double x, double y)
{
  g_return_val_if_fail (WG_IS_VIEWPORT (self), WG_NO_SPOT);

  /* The pointer is on a pixel's corner, and GTK's inverted matrices can leave it just short. */
  const double slack = 1.0 / 64;

  return wg_canvas_pick (get_canvas (self), (int) floor (x * get_scale (self) + slack),
                         (int) floor (y * get_scale (self) + slack));
}

gboolean
wg_viewport_locate (WgViewport *self, WgSpot spot, graphene_point_t *centre)
{
  g_return_val_if_fail (WG_IS_VIEWPORT (self), FALSE);

  WgRect texel;

  if (!wg_canvas_locate (get_canvas (self), spot, &texel))
    return FALSE;
  graphene_point_init (centre, (texel.x + texel.width / 2.0F) / get_scale (self),
                       (texel.y + texel.height / 2.0F) / get_scale (self));
  return TRUE;
}

GStrv
wg_viewport_probe (WgViewport *self)
{
  g_return_val_if_fail (WG_IS_VIEWPORT (self), NULL);

  g_autoptr (GStrvBuilder) line = g_strv_builder_new ();
  WgSpot spot =
      self->has_pointer ? wg_viewport_pick (self, self->pointer.x, self->pointer.y) : WG_NO_SPOT;

  if (self->subject != NULL)
    self->view->probe (line, self->subject, self->settings,
                       spot.panel != WG_NO_PANEL ? spot : self->pinned);
  return g_strv_builder_end (line);
}

void
wg_viewport_pin (WgViewport *self, WgSpot spot)
{
  g_return_if_fail (WG_IS_VIEWPORT (self));

  self->pinned = spot;
  wg_viewport_refresh (self);
}

void
wg_viewport_pick_nothing (WgViewport *self)
{
  g_return_if_fail (WG_IS_VIEWPORT (self));

  if (self->subject != NULL)
    g_signal_emit (self, signals[PICKED], 0, &WG_NO_SPOT, GDK_BUTTON_PRIMARY);
}

WgImage *
wg_viewport_dup_image (WgViewport *self)
{
  g_return_val_if_fail (WG_IS_VIEWPORT (self), NULL);

  return self->subject != NULL ? wg_cpu_draw (get_canvas (self)->drawing) : NULL;
}

const char *
wg_viewport_get_renderer (WgViewport *self)
{
  g_return_val_if_fail (WG_IS_VIEWPORT (self), NULL);

  return self->area != NULL && shared_gl != NULL ? wg_gl_get_description (shared_gl) : "CPU";
}

static gboolean
is_slow (GtkWidget *widget)
{
  const char *renderer = wg_viewport_get_renderer (WG_VIEWPORT (widget));

  return g_str_equal (renderer, "CPU") || strstr (renderer, "llvmpipe") != NULL ||
         strstr (renderer, "softpipe") != NULL || strstr (renderer, "SwiftShader") != NULL;
}

static const WgCanvas *
lend_canvas (GtkWidget *widget)
{
  return get_canvas (WG_VIEWPORT (widget));
}

static void
on_moved (GtkWidget *widget)
{
  wg_viewport_refresh (WG_VIEWPORT (widget));
}

static void
on_clicked (GtkWidget *widget, double x, double y, guint button)
{
  WgSpot spot = wg_viewport_pick (WG_VIEWPORT (widget), x, y);

  g_signal_emit (widget, signals[PICKED], 0, &spot, button);
}

static void
on_motion (WgViewport *self, double x, double y)
{
  /* GTK repeats the last motion after a layout, which must not undo a nudge. */
  if (self->pointer.x == (float) x && self->pointer.y == (float) y)
    return;
  self->has_pointer = TRUE;
  graphene_point_init (&self->pointer, x, y);
  g_signal_emit (self, signals[PROBE_CHANGED], 0);
}

static void
on_leave (WgViewport *self)
{
  self->has_pointer = FALSE;
  g_signal_emit (self, signals[PROBE_CHANGED], 0);
}

static gboolean
on_key (WgViewport *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
      dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  gboolean picks = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if ((dx == 0 && dy == 0 && !picks) || (modifiers & GDK_ALT_MASK) || self->subject == NULL)
    return FALSE;
  self->has_pointer = FALSE;
  if (!picks)
    g_signal_emit (self, signals[NUDGED], 0, dx, dy);
  else if (self->pinned.panel != WG_NO_PANEL)
    g_signal_emit (self, signals[PICKED], 0, (WgSpot[]){ self->pinned }, GDK_BUTTON_PRIMARY);
  else
    on_clicked (widget, gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0,
                GDK_BUTTON_PRIMARY);
  return TRUE;
}

static gboolean
drop_area (gpointer data)
{
  WgViewport *self = data;

  g_clear_pointer (&self->area, gtk_widget_unparent);
  wg_viewport_refresh (self);
  return G_SOURCE_REMOVE;
}

static void
fall_back_on_cpu (WgViewport *self, const GError *error)
{
  g_debug ("Drawing on the CPU: %s", error->message);
  g_idle_add_full (G_PRIORITY_HIGH, drop_area, g_object_ref (self), g_object_unref);
}

/* A version of 0 takes whatever the display has. */
static GdkGLContext *
create_context (WgViewport *self, int major, int minor, GError **error)
{
  g_autoptr (GdkGLContext) context = gdk_surface_create_gl_context (
      gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self))), error);

  if (context == NULL)
    return NULL;
  gdk_gl_context_set_required_version (context, major, minor);
  return gdk_gl_context_realize (context, error) ? g_steal_pointer (&context) : NULL;
}

/* GTK asks for OpenGL 3.2, and some drivers give exactly what is asked for. There is no OpenGL ES
 * 3.3, so a display that has only ES refuses the first request and grants the second. */
static GdkGLContext *
on_create_context (WgViewport *self, GtkGLArea *area)
{
  g_autoptr (GError) error = NULL;
  GdkGLContext *context = create_context (self, 3, 3, NULL) ?: create_context (self, 0, 0, &error);

  if (context != NULL)
    return context;
  g_signal_stop_emission_by_name (area, "create-context");
  gtk_gl_area_set_error (area, error);
  fall_back_on_cpu (self, error);
  return NULL;
}

static gboolean
on_render (WgViewport *self)
{
  g_autoptr (GError) error = NULL;

  if (shared_gl == NULL)
    shared_gl = wg_gl_new (&error);
  if (shared_gl == NULL || !wg_gl_draw (shared_gl, get_canvas (self)->drawing, &error))
    fall_back_on_cpu (self, error);
  return TRUE;
}

GdkTexture *
wg_viewport_make_texture (WgImage *image)
{
  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (image->colours, wg_image_count_bytes (image),
                                  (GDestroyNotify) wg_image_unref, wg_image_ref (image));

  return gdk_memory_texture_new (image->width, image->height, GDK_MEMORY_R8G8B8A8, bytes,
                                 image->width * sizeof (WgColour));
}

static void
wg_viewport_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  WgViewport *self = WG_VIEWPORT (widget);

  if (self->area != NULL && gtk_gl_area_get_error (GTK_GL_AREA (self->area)) == NULL)
    {
      gtk_widget_snapshot_child (widget, self->area, snapshot);
      return;
    }
  if (gtk_widget_get_width (widget) == 0 || gtk_widget_get_height (widget) == 0)
    return;
  if (self->frame == NULL)
    {
      g_autoptr (WgImage) image = wg_cpu_draw (get_canvas (self)->drawing);
      self->frame = wg_viewport_make_texture (image);
    }
  gtk_snapshot_append_texture (
      snapshot, self->frame,
      &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget)));
}

static void
wg_viewport_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  WgViewport *self = WG_VIEWPORT (widget);

  if (self->area != NULL)
    {
      gtk_widget_measure (self->area, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
      gtk_widget_allocate (self->area, width, height, baseline, NULL);
    }
  if (self->canvas == NULL || self->canvas->drawing->width != width * get_scale (self) ||
      self->canvas->drawing->height != height * get_scale (self))
    wg_viewport_refresh (self);
}

static void
wg_viewport_dispose (GObject *object)
{
  WgViewport *self = WG_VIEWPORT (object);

  self->subject = NULL;
  g_clear_pointer (&self->area, gtk_widget_unparent);
  G_OBJECT_CLASS (wg_viewport_parent_class)->dispose (object);
}

static void
wg_viewport_finalize (GObject *object)
{
  WgViewport *self = WG_VIEWPORT (object);

  g_clear_handle_id (&self->announce, g_source_remove);
  g_clear_pointer (&self->canvas, wg_canvas_free);
  g_clear_object (&self->frame);
  G_OBJECT_CLASS (wg_viewport_parent_class)->finalize (object);
}

static void
wg_viewport_class_init (WgViewportClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_viewport_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_viewport_finalize;
  widget_class->snapshot = wg_viewport_snapshot;
  widget_class->size_allocate = wg_viewport_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "picture-viewport");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  signals[PICKED] = g_signal_new ("picked", WG_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_UINT);
  signals[NUDGED] = g_signal_new ("nudged", WG_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
  signals[PROBE_CHANGED] = g_signal_new ("probe-changed", WG_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[ZOOM_CHANGED] = g_signal_new ("zoom-changed", WG_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
wg_viewport_init (WgViewport *self)
{
  static const WgCameraHost host = { lend_canvas, is_slow, on_moved, on_clicked };
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new (),
                     *keys = gtk_event_controller_key_new ();

  self->pinned = WG_NO_SPOT;
  self->area = g_object_new (GTK_TYPE_GL_AREA, "auto-render", FALSE, "can-target", FALSE,
                             "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_widget_set_parent (self->area, widget);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_cursor_from_name (widget, "crosshair");
  g_object_connect (motion, "swapped-signal::motion", on_motion, self, "swapped-signal::enter",
                    on_motion, self, "swapped-signal::leave", on_leave, self, NULL);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, keys);
  /* What is added last hears first, and so the camera has the first choice of keys. */
  self->controller = wg_camera_controller_attach (widget, &host);

  g_object_connect (self->area, "swapped-signal::create-context", on_create_context, self,
                    "swapped-signal::render", on_render, self, NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (wg_viewport_refresh), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (wg_viewport_refresh), self, G_CONNECT_SWAPPED);
}
