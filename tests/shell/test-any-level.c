/* The level page, on a made-up format that supplies only what a level must. Each byte after the
 * signature is the grey of one wall, in a row that faces the start. */
#include "core/level/wg-level.h"
#include "core/wg-file-node.h"
#include "core/wg-registry.h"
#include "shell/widgets/wg-transport.h"
#include "support/test-window.h"

#define SIGNATURE "WALLS"
#define SIDE 100

G_DECLARE_FINAL_TYPE (TestWalls, test_walls, TEST, WALLS, WgLevel)

struct _TestWalls
{
  WgLevel parent_instance;
  WgSource *source;
};

G_DEFINE_FINAL_TYPE (TestWalls, test_walls, WG_TYPE_LEVEL)

static char *
describe (WgLevel *level)
{
  return g_strdup_printf ("%u walls", wg_level_get_model (level)->records->len);
}

static WgTable *
tabulate (WgLevel *level, gboolean brief)
{
  const WgModel *model = wg_level_get_model (level);
  WgTable *table = wg_table_new_list ("s:material");

  for (guint i = 0; i < model->records->len; i++)
    {
      wg_table_add_row (table, NULL);
      wg_table_add_text (table, g_array_index (model->materials, WgMaterial, i).name, NULL);
    }
  return table;
}

static void
describe_wall (WgLevel *level, int row, WgLevelCard *card)
{
  const WgModel *model = wg_level_get_model (level);

  wg_level_card_add_line (card, "Made of %s",
                          g_array_index (model->materials, WgMaterial, row).name);
  card->bytes = g_array_index (model->records, WgLocation, row);
}

static void
test_walls_finalize (GObject *object)
{
  wg_source_unref (TEST_WALLS (object)->source);
  G_OBJECT_CLASS (test_walls_parent_class)->finalize (object);
}

static void
test_walls_class_init (TestWallsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = test_walls_finalize;
  WG_LEVEL_CLASS (class)->describe = describe;
}

static void
test_walls_init (TestWalls *self)
{
  static const WgLevelList walls = { "walls", "Walls", "Wall", tabulate, describe_wall };

  wg_level_add_list (WG_LEVEL (self), &walls);
}

typedef struct
{
  WgLevelSource parent;
  WgSource *source;
} Source;

/* Y grows to the left, and wall 1 is straight ahead. */
static WgLevel *
load (const WgLevelSource *source, WgProblems *problems, GCancellable *cancellable, GError **error)
{
  TestWalls *self = g_object_new (test_walls_get_type (), NULL);
  WgModel *model = wg_model_new (WG_AXES_Z_UP);
  g_autoptr (WgMesh) mesh = wg_mesh_new (0);
  guint8 grey;

  self->source = wg_source_ref (((const Source *) source)->source);
  for (int face = 0; wg_source_read (self->source, strlen (SIGNATURE) + face, 1, &grey, NULL);
       face++)
    {
      g_autofree char *name = g_strdup_printf ("grey%d", grey);
      float y = SIDE * (face - 1.5F);
      const WgVertex corners[] = { { { 300, y, -50 } },
                                   { { 300, y + SIDE, -50 } },
                                   { { 300, y + SIDE, 50 } },
                                   { { 300, y, 50 } } };

      wg_mesh_start_batch (mesh, face, WG_NO_LIGHTMAP);
      wg_mesh_add_polygon (mesh, corners, 4, WG_CLOCKWISE, face);
      wg_model_add_material (model, &(WgMaterial){ name, WG_RGB (grey, grey, grey) });
      g_array_append_vals (model->records,
                           (&(WgLocation){ self->source, strlen (SIGNATURE) + face, 1 }), 1);
    }
  wg_model_add_part (model, &(WgPart){ .mesh = mesh, .transform = WG_IDENTITY });
  wg_level_set_model (WG_LEVEL (self), model, NULL, &(WgCamera){ WG_AXES_Z_UP }, FALSE);
  return WG_LEVEL (self);
}

G_DECLARE_FINAL_TYPE (TestWallsNode, test_walls_node, TEST, WALLS_NODE, WgFileNode)

struct _TestWallsNode
{
  WgFileNode parent_instance;
};

G_DEFINE_FINAL_TYPE (TestWallsNode, test_walls_node, WG_TYPE_FILE_NODE)

static void
inspect (WgNode *node, WgInspection *inspection)
{
  Source source = { { load }, wg_file_node_show_bytes (node, inspection) };

  wg_inspection_set_level (inspection, g_memdup2 (&source, sizeof source));
}

static void
test_walls_node_class_init (TestWallsNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect;
}

static void
test_walls_node_init (TestWallsNode *self)
{
}

static WgMatch
match (const WgCandidate *file)
{
  return g_str_has_suffix (file->path, ".walls") ? WG_MATCH_CERTAIN : WG_MATCH_NONE;
}

static WgNode *
open_node (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  info->kind = "Walls";
  info->icon = "wg-map-symbolic";
  return wg_file_node_new (test_walls_node_get_type (), info, source);
}

static const WgFormat format = { match, open_node };
static const WgSubject subject = { WG_FORMATS (&format) };

static WgWindow *
open_walls (void)
{
  WgWindow *window = test_window_open (test_write_text ("three.walls", SIGNATURE "@P`"), NULL);

  test_wait_for (test_find_text (window, "3 walls") != NULL);
  test_settle (window);
  g_assert_cmpstr (test_state (window, "page"), ==, "'level'");
  return window;
}

/* It looks a little beside the middle, where the pointer may be. */
static int
get_grey_ahead (WgWindow *window)
{
  GtkWidget *viewport = GTK_WIDGET (test_viewport (window));

  return WG_GREEN (test_screen_pixel (
      viewport, &GRAPHENE_POINT_INIT (gtk_widget_get_width (viewport) / 2.0F + 20,
                                      gtk_widget_get_height (viewport) / 2.0F + 20)));
}

static const WgCamera *
get_camera (WgWindow *window)
{
  return wg_camera_controller_get_camera (wg_viewport_get_controller (test_viewport (window)));
}

static void
test_faces_and_bytes (void)
{
  WgWindow *window = open_walls ();
  WgSelection *selection = test_selection (window);

  g_assert_cmpint (get_grey_ahead (window), ==, 'P');
  g_assert_null (test_find (window, WG_TYPE_TRANSPORT));
  test_click (test_viewport (window), NULL, GDK_BUTTON_PRIMARY);
  g_assert_nonnull (test_find_text (window, "Made of grey80"));

  WgLocation record = wg_selection_get_place (selection)->bytes;
  g_assert_cmpuint (record.offset, ==, strlen (SIGNATURE) + 1);
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "surface-texture"));

  /* The other way round, the camera goes to the face. */
  record.offset++;
  wg_selection_select_bytes (selection, &record);
  test_settle (window);
  g_assert_nonnull (test_find_text (window, "Made of grey96"));
  g_assert_cmpint (get_grey_ahead (window), ==, '`');
  test_act (window, "level-start");
  g_assert_cmpint (get_grey_ahead (window), ==, 'P');
}

static void
test_modes (void)
{
  WgWindow *window = open_walls ();

  test_act (window, "level-mode('portal')");
  g_assert_cmpstr (test_state (window, "level-mode"), ==, "'lit'");
  test_act (window, "level-mode('light')");
  g_assert_cmpint (get_grey_ahead (window), ==, 128);
  test_act (window, "level-mode('lit')");
}

static void
test_fly_and_orbit (void)
{
  WgWindow *window = open_walls ();

  gtk_widget_grab_focus (GTK_WIDGET (test_viewport (window)));
  test_xdotool (window, "keydown a");
  test_wait_for (get_camera (window) != NULL && get_camera (window)->position.y > 0);
  test_xdotool (window, "keyup a");

  test_act (window, "level-start");
  test_act (window, "level-camera('orbit')");
  test_press (window, "ctrl+Left");
  g_assert_cmpfloat (get_camera (window)->position.y, >, 10);
  g_assert_cmpfloat_with_epsilon (wg_vector_length (wg_vector_subtract (
                                      get_camera (window)->position, (WgVector){ 300, 0, 0 })),
                                  300, 1e-6);
  test_act (window, "level-camera('fly')");
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  wg_registry_add (&subject);
  g_test_add_func ("/any-level/faces-and-bytes", test_faces_and_bytes);
  g_test_add_func ("/any-level/modes", test_modes);
  g_test_add_func ("/any-level/fly-and-orbit", test_fly_and_orbit);
  return g_test_run ();
}
