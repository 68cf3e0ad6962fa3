/* Looking at every texture of a game a second time takes no more memory, and the first time takes
 * no more than the caches' bounds. */
#include "base/wg-job.h"
#include "base/wg-limits.h"
#include "support/test-packs.h"
#include "support/test-window.h"

#include <malloc.h>

/* GTK's glyphs, styles and rows come and go. */
#define NOISE_BYTES WG_MIB
/* What is on screen, with its frame buffers, is in neither cache's bound. */
#define ON_SCREEN_BYTES (48 * WG_MIB)
#define RESTING_FRAMES 20

__attribute__ ((weak)) size_t __sanitizer_get_current_allocated_bytes (void);

/* Not the resident size, which follows the allocator's moods. */
static gint64
count_heap (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  if (__sanitizer_get_current_allocated_bytes != NULL)
    return (gint64) __sanitizer_get_current_allocated_bytes ();
  return (gint64) (heap.uordblks + heap.hblkhd);
}

static void
finish_page (WgWindow *window)
{
  test_settle (window);
  test_wait_for (wg_job_count () == 0);
  test_settle (window);
}

/* Reads every node as selecting it would, and shows one in STRIDE. */
static gint64
browse (WgWindow *window, GPtrArray *nodes, guint stride)
{
  WgSelection *selection = test_selection (window);

  for (guint i = 0; i < nodes->len; i++)
    {
      if (i % stride != 0)
        {
          wg_inspection_unref (wg_node_inspect (nodes->pdata[i], WG_INSPECT_ALL));
          continue;
        }
      WgPage *page = wg_window_get_page (window);
      wg_selection_go_to_node (selection, nodes->pdata[i]);
      while (wg_selection_is_busy (selection))
        g_main_context_iteration (NULL, TRUE);
      g_assert_true (wg_selection_get_node (selection) == nodes->pdata[i]);
      /* A page keeps what it has loaded and drawn, so it must get as far in both passes. */
      if (wg_window_get_page (window) != page)
        finish_page (window);
    }
  finish_page (window);
  return count_heap ();
}

/* GL keeps the pictures of the last few frames, and how many were drawn in those is chance. */
static gint64
count_at_rest (WgWindow *window)
{
  WgViewport *viewport = wg_page_get_viewport (wg_window_get_page (window));

  for (int i = 0; viewport != NULL && i < RESTING_FRAMES; i++)
    {
      wg_viewport_refresh (viewport);
      test_settle (window);
    }
  return count_heap ();
}

/* Each file's gallery, and then its textures. */
static GPtrArray *
list_nodes (WgWindow *window)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  GPtrArray *nodes = g_ptr_array_new_with_free_func (g_object_unref);

  wg_node_collect (wg_selection_get_node (test_selection (window)), WG_NODE_FILE, files, NULL);
  for (guint i = 0; i < files->len; i++)
    {
      if (!wg_node_has_flag (files->pdata[i], WG_NODE_TEXTURE))
        g_ptr_array_add (nodes, g_object_ref (files->pdata[i]));
      wg_node_collect (files->pdata[i], WG_NODE_TEXTURE, nodes, NULL);
    }
  return nodes;
}

static void
browse_twice (const char *game, guint least_nodes, guint stride)
{
  WgWindow *window = test_window_open (game, NULL);
  g_autoptr (GPtrArray) nodes = list_nodes (window);
  gint64 before = count_heap (), first = browse (window, nodes, stride),
         once = count_at_rest (window);

  gint64 again = browse (window, nodes, stride), twice = count_at_rest (window);
  g_test_message ("%u nodes; heap in MiB: %.1f before, %.1f after once, %.1f after twice",
                  nodes->len, (double) before / WG_MIB, (double) once / WG_MIB,
                  (double) twice / WG_MIB);
  g_assert_cmpuint (nodes->len, >=, least_nodes);
  g_assert_cmpint (MAX (first, again) - before, <,
                   WG_IMAGE_CACHE_BYTES + WG_GL_CACHE_BYTES + ON_SCREEN_BYTES);
  g_assert_cmpint (twice - once, <, NOISE_BYTES);
}

static void
test_corpus (void)
{
  const char *game = test_shared ("corpus/ut99");

  /* Showing all of them takes minutes, so that is left for "-m slow". */
  if (game != NULL)
    browse_twice (game, 500, g_test_slow () ? 1 : 20);
}

/* Decoded, these pictures are a third more than both caches hold. */
static void
test_beyond_the_caches (void)
{
  enum
  {
    SIDE = 1024,
    N_PICTURES = (WG_IMAGE_CACHE_BYTES + WG_GL_CACHE_BYTES) / (3L * SIDE * SIDE),
  };
  g_autoptr (WgImage) small = wg_image_new_rgba (4, 4);
  g_autoptr (GBytes) header =
      test_set_u32 (test_set_u32 (wg_dds_build (small, WG_CODEC_BC1, 1, NULL), 12, SIDE), 16, SIDE);
  GByteArray *file = g_bytes_unref_to_array (g_steal_pointer (&header));
  guint header_size = file->len;

  g_byte_array_set_size (file, 128 + SIDE * SIDE / 2);
  memset (file->data + header_size, 0x5A, file->len - header_size);
  g_autoptr (GBytes) dds = g_byte_array_free_to_bytes (file);
  for (int i = 0; i < N_PICTURES; i++)
    {
      g_autofree char *name = g_strdup_printf ("Game/Textures/Large/%d.dds", i);
      test_write (name, dds);
    }
  test_take ("Game/Textures/Small.utx", test_build_replaceable ());
  browse_twice (test_path ("Game"), N_PICTURES, 1);
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/memory/beyond-the-caches", test_beyond_the_caches);
  g_test_add_func ("/memory/corpus", test_corpus);
  return g_test_run ();
}
