/* Reading a binary glTF file back, as a modeller would, for the tests of what is exported. */
#pragma once

#include "model/wg-space.h"
#include "support/test-cli.h"

typedef struct
{
  GBytes *bytes;
  JsonObject *json;
  const guint8 *buffer;
} TestGlb;

/* Takes ownership of `bytes`, and checks the container. */
TestGlb *test_glb_new (GBytes *bytes);
TestGlb *test_glb_load (const char *path);
void test_glb_free (TestGlb *glb);

/* A list that the file leaves out has no items. */
guint test_glb_count (const TestGlb *glb, const char *list);
JsonObject *test_glb_get (const TestGlb *glb, const char *list, gint64 index);
/* Returns every component of an accessor as a double. */
GArray *test_glb_read (const TestGlb *glb, gint64 index);
WgImage *test_glb_load_image (const TestGlb *glb, guint index);
/* Returns the corners of all triangles as WgVector, moved by their nodes, skins and shapes. Unless
 * `animation` is NULL, they are where that has them after `seconds`. */
GArray *test_glb_pose (const TestGlb *glb, const char *animation, double seconds);
WgBox test_glb_measure (const TestGlb *glb, const char *animation, double seconds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestGlb, test_glb_free)
